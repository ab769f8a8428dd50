#include "core/execute/tag.hpp"
#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

// Beside `program-size`, which counts operations, these bound the rest of a translation's work.
constexpr std::size_t operationsForEachRegister = 16;
constexpr std::size_t instructionsForEachOperation = 8;
constexpr std::size_t deepestBlock = 2500; // as deep as `shader-nesting` can be

constexpr std::uint32_t discardedMask = 0;

} // namespace

Program translate(const PlannedStage& stage, Sites& sites, std::size_t mostSize, Notes notes) {
    return Translator(stage, sites, mostSize, notes).run();
}

Program Translator::run() && {
    if (module_.hasOddNumbers)
        refuse(Unsupported::OddNumbers);
    try {
        blame(noNode);
        for (const Instruction& in : module_.globals)
            global(in);
        call(module_.entry, {});
        out_.join();
        finish(out_.program);
        if (sites_.size() > tag::mostSites || out_.program.registers > out_.mostSize() / operationsForEachRegister)
            throw Builder::TooLarge{};
    } catch (const Builder::TooLarge&) {
        node_ = noNode;
        refuse(Unsupported::TooLarge);
    }
    return std::move(out_.program);
}

void Translator::refuse(Unsupported::Kind why) const {
    throw CannotRun{{why, {stage_.shader, node_}}};
}

void Translator::blame(NodeIndex node) {
    node_ = node;
    out_.site = sites_.numberOf({stage_.shader, node});
}

void Translator::moveTo(const Instruction& in) {
    if (++visited_ > instructionsForEachOperation * out_.mostSize())
        throw Builder::TooLarge{};
    present_ = static_cast<std::uint32_t>(&in - module_.code.data());
    const std::vector<NodeIndex>& nodes = stage_.sites.instructions;
    const NodeIndex node = present_ < nodes.size() ? nodes[present_] : noNode;
    inAuthorsCode_ = node != noNode;
    blame(inAuthorsCode_ ? node : node_);
}

void Translator::passArgument(Id parameter, Id argument, Id function) {
    values_[parameter] = valueOf(argument);
    types_[parameter] = types_[argument];
    Pointer& pointer = pointers_[parameter] = pointers_[argument];
    const SiteMap::Variable* declared = authorsVariable(parameter);
    if (!pointer.variable || pointer.variable->isFixed || !declared)
        return;
    // glslang copies each argument into a variable of its own, and leaves that of an `out` parameter empty.
    pointer.path = declared->name;
    if (!pointer.variable->wasStored)
        startEmpty(pointer.variable->regs, declared);
    else if (takesNotes())
        note(module_[function].name + ": " + declared->name, pointer.type, load(pointer));
}

Regs Translator::call(Id function, std::span<const Id> arguments) {
    const Instruction* next = &module_.code[module_[function].begin];
    for (const Id argument : arguments)
        passArgument((next++)->result(), argument, function);
    const Id firstBlock = (*next)[0];

    const Regs result = out_.fresh(module_[module_.resultTypeOf(function)].scalars);
    startEmpty(result, nullptr);
    const NodeIndex caller = node_;
    calls_.push_back({function, out_.open(), result, depth_ + 1});
    const std::vector<Exit> outerExits = std::exchange(exits_, {});
    walk(firstBlock, noBlock);
    exits_ = outerExits;
    calls_.pop_back();
    out_.join();
    blame(caller);
    return loadAll(result);
}

const Translator::Exit* Translator::exitTo(Id label) const {
    return findIf(exits_, [&](const Exit& exit) { return exit.label == label; });
}

void Translator::walk(Id label, Id stop) {
    if (++depth_ > deepestBlock)
        throw Builder::TooLarge{};
    while (label != noBlock && label != stop) {
        if (const Exit* exit = exitTo(label)) {
            out_.leave(exit->mask);
            break;
        }
        const Instruction& beforeEnd = module_.endOf(label)[-1];
        label = beforeEnd.code == spv::OpLoopMerge ? loop(label, beforeEnd) : block(label, stop);
    }
    --depth_;
}

Id Translator::loop(Id label, const Instruction& merge) {
    const Id after = merge[0];
    const Id step = merge[1];
    moveTo(merge);
    exits_.push_back({after, out_.beginLoop()});
    exits_.push_back({step, out_.open()});
    walk(block(label, step), step);
    exits_.pop_back();
    out_.join();
    walk(step, label);
    exits_.pop_back();
    out_.endLoop();
    return after;
}

void Translator::feedPhis(Id from, Id to) {
    for (const Instruction* phi = &module_.code[module_[to].begin]; phi->code == spv::OpPhi; ++phi) {
        // Its operands are pairs of a value and the block that it comes from.
        for (std::size_t pair = 0; pair < phi->operands().size(); pair += 2) {
            if (phi->operand(pair + 1) != from)
                continue;
            const Regs value = valueOf(phi->operand(pair));
            Regs& regs = phis_[phi->result()];
            if (regs.empty())
                regs = out_.fresh(value.size());
            for (std::size_t part = 0; part < value.size(); ++part)
                out_.store(regs[part], value[part]);
        }
    }
}

Id Translator::block(Id label, Id stop) {
    const Instruction& end = *module_.endOf(label);
    for (const Instruction* in = &module_.code[module_[label].begin]; in != &end; ++in) {
        moveTo(*in);
        instruction(*in);
    }
    moveTo(end);
    const Instruction& beforeEnd = (&end)[-1];
    switch (end.code) {
    case spv::OpBranch: feedPhis(label, end[0]); return end[0];
    case spv::OpBranchConditional:
        feedPhis(label, end[1]);
        feedPhis(label, end[2]);
        out_.count(1);
        return beforeEnd.code == spv::OpSelectionMerge ? choice(end, beforeEnd[0]) : testOfLoop(end, stop);
    case spv::OpSwitch: return chooseCase(end, beforeEnd[0]);
    case spv::OpReturn:
    case spv::OpReturnValue: giveResult(end); return noBlock;
    case spv::OpUnreachable: return noBlock;
    default:
        if (takesNotes())
            out_.note({"discard", Scalar::Bool}, {});
        out_.leave(discardedMask);
        return noBlock;
    }
}

void Translator::giveResult(const Instruction& in) {
    const Call& present = calls_.back();
    if (in.code == spv::OpReturnValue) {
        const Regs value = valueOf(in[0]);
        for (std::size_t part = 0; part < present.result.size(); ++part)
            out_.store(present.result[part], value[part]);
        if (takesNotes() && (&in)[-1].code != spv::OpUndef)
            note("return", module_.resultTypeOf(present.function), value);
    }
    if (depth_ > present.depth) // at the function's end there is nothing left to pass over
        out_.leave(present.returnMask);
}

Id Translator::testOfLoop(const Instruction& in, Id stop) {
    const Reg condition = valueOf(in[0])[0];
    const Id ifTrue = in[1];
    const Id ifFalse = in[2];
    if (takesNotes())
        out_.note({"condition", Scalar::Bool}, {condition});
    const bool leavesIfTrue = ifTrue != stop && exitTo(ifTrue);
    const Exit* exit = exitTo(leavesIfTrue ? ifTrue : ifFalse);
    if (!exit)
        refuse();
    out_.leave(exit->mask, leavesIfTrue ? Opcode::LeaveIf : Opcode::LeaveUnless, condition);
    return leavesIfTrue ? ifFalse : ifTrue;
}

Id Translator::choice(const Instruction& in, Id merge) {
    const Reg condition = valueOf(in[0])[0];
    const Id ifTrue = in[1];
    const Id ifFalse = in[2];
    const bool isHalfOfLogic = module_.code[module_[merge].begin].code == spv::OpPhi; // of `&&` or `||`
    if (takesNotes() && !isHalfOfLogic)
        out_.note({"condition", Scalar::Bool}, {condition});
    const std::optional<std::uint32_t> pastElse = ifFalse == merge ? std::nullopt : std::optional(out_.open());
    out_.leave(out_.open(), Opcode::LeaveUnless, condition);
    walk(ifTrue, merge);
    if (pastElse) {
        out_.leave(*pastElse);
        out_.join();
        walk(ifFalse, merge);
    }
    out_.join();
    return merge;
}

/// Each lane waits at its case, and falls through those after it until it leaves for `merge`.
Id Translator::chooseCase(const Instruction& in, Id merge) {
    const Reg selector = valueOf(in[0])[0];
    const Id defaultCase = in[1];
    const std::span<const std::uint32_t> pairs = in.words.subspan(2); // of a value and its block
    std::map<std::size_t, Exit> cases;                                // by their place in the code
    cases[module_[defaultCase].begin] = {defaultCase, 0};
    for (std::size_t pair = 0; pair < pairs.size(); pair += 2)
        cases[module_[pairs[pair + 1]].begin] = {pairs[pair + 1], 0};
    cases.erase(module_[merge].begin);

    exits_.push_back({merge, out_.open()});
    for (auto later = cases.end(); later != cases.begin();) // the first case is innermost, so it is opened last
        (--later)->second.mask = out_.open();
    const auto maskOf = [&](Id label) {
        return label == merge ? exits_.back().mask : cases.at(module_[label].begin).mask;
    };
    for (std::size_t pair = 0; pair < pairs.size(); pair += 2)
        out_.leave(maskOf(pairs[pair + 1]), Opcode::LeaveIf,
                   out_.compute(Opcode::IntEqual, selector, out_.constant(pairs[pair])));
    out_.leave(maskOf(defaultCase));
    for (auto present = cases.begin(); present != cases.end(); ++present) {
        const auto following = std::next(present);
        out_.join();
        walk(present->second.label, following == cases.end() ? merge : following->second.label);
    }
    exits_.pop_back();
    out_.join();
    return merge;
}

} // namespace vpfx::execute
