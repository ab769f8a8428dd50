#include "core/execute/tag.hpp"
#include "core/execute/translator.hpp"
#include "core/text/strings.hpp"

#include <set>
#include <utility>

namespace vpfx::execute {

Program translate(const PlannedStage& stage, Sites& sites, std::size_t mostSize, Notes notes) {
    return Translator(stage, sites, mostSize, notes).run();
}

Program Translator::run() && {
    if (!module_.oddType.empty())
        refuse(module_.oddType);
    try {
        for (const Instruction& in : module_.globals)
            global(in);
        call(module_.entry, {});
        out_.join();
        finish(out_.program);
        if (sites_.size() > tag::mostSites || out_.program.registers > out_.mostSize() / 16)
            throw Builder::TooLarge{};
    } catch (const Builder::TooLarge&) {
        refuse("");
    }
    return std::move(out_.program);
}

void Translator::refuse(std::string what) const {
    throw CannotRun{{{stage_.shader, line_, std::move(what)}}};
}

void Translator::blame(std::string_view operation) {
    Site site{stage_.shader, line_, builtin_.empty() ? std::string(operation) : builtin_};
    if (!site.name.empty()) {
        std::vector<const Instruction*>& known = namesakes_[site];
        site.ordinal = static_cast<std::uint32_t>(std::ranges::find(known, present_) - known.begin());
        if (site.ordinal == known.size())
            known.push_back(present_);
    }
    out_.site = sites_.numberOf(site);
}

void Translator::passArgument(std::uint32_t parameter, std::uint32_t argument, std::uint32_t function) {
    values_[parameter] = values_[argument];
    types_[parameter] = types_[argument];
    Pointer& pointer = pointers_[parameter] = pointers_[argument];
    if (!pointer.variable || pointer.variable->isFixed)
        return;
    // glslang copies each argument into a variable of its own, and leaves that of an `out` parameter empty.
    const Definition& declared = module_[parameter];
    pointer.path = declared.name;
    if (!pointer.variable->given)
        unset(pointer.variable->regs, Fault::Unset,
              declared.firstRead != 0 ? declared.firstRead : endOf(function)->line, declared.name);
    else if (notes_ == Notes::With && !inPrelude(endOf(function)->line))
        note(module_[function].name + ": " + declared.name, pointer.type, load(pointer));
}

Regs Translator::call(std::uint32_t function, std::span<const std::uint32_t> arguments) {
    std::size_t at = module_[function].begin;
    const std::uint32_t resultType = module_.code[at - 1][0];
    for (const std::uint32_t argument : arguments)
        passArgument(module_.code[at++][1], argument, function);
    const std::string outer = builtin_;
    const std::uint32_t line = line_;
    if (builtin_.empty() && inPrelude(endOf(function)->line))
        builtin_ = module_[function].name;

    const Regs result = out_.fresh(module_[resultType].scalars);
    for (const Reg reg : result)
        out_.declare(reg, 0);
    calls_.push_back({function, out_.open(), result, depth_ + 1});
    const std::vector<Exit> outerExits = std::exchange(exits_, {});
    walk(module_.code[at][0], 0);
    exits_ = outerExits;
    calls_.pop_back();
    out_.join();
    builtin_ = outer;
    line_ = line;
    Regs value;
    for (const Reg reg : result)
        value.push_back(out_.load(reg));
    return value;
}

const Instruction* Translator::endOf(std::uint32_t label) const {
    const Instruction* in = &module_.code[module_[label].begin];
    while ((in->code < spv::OpBranch || in->code > spv::OpUnreachable) && in->code != spv::OpTerminateInvocation)
        ++in;
    return in;
}

const Translator::Exit* Translator::exitTo(std::uint32_t label) const {
    return findIf(exits_, [&](const Exit& exit) { return exit.label == label; });
}

void Translator::walk(std::uint32_t label, std::uint32_t stop) {
    constexpr std::size_t deepest = 2500; // as deep as `shader-nesting` can be
    if (++depth_ > deepest)
        throw Builder::TooLarge{};
    while (label != 0 && label != stop) {
        if (const Exit* exit = exitTo(label)) {
            out_.leave(exit->mask);
            break;
        }
        const Instruction& merge = endOf(label)[-1];
        label = merge.code == spv::OpLoopMerge ? loop(label, merge) : block(label, stop);
    }
    --depth_;
}

std::uint32_t Translator::loop(std::uint32_t label, const Instruction& merge) {
    line_ = builtin_.empty() ? merge.line : line_;
    present_ = builtin_.empty() ? &merge : present_;
    exits_.push_back({merge[0], out_.open()});
    blame("loop");
    out_.beginLoop();
    exits_.push_back({merge[1], out_.open()});
    walk(block(label, merge[1]), merge[1]);
    exits_.pop_back();
    out_.join();
    walk(merge[1], label);
    out_.endLoop();
    exits_.pop_back();
    out_.join();
    return merge[0];
}

void Translator::feedPhis(std::uint32_t from, std::uint32_t to) {
    for (const Instruction* phi = &module_.code[module_[to].begin]; phi->code == spv::OpPhi; ++phi) {
        for (std::size_t word = 2; word < phi->words.size(); word += 2) {
            if ((*phi)[word + 1] != from)
                continue;
            const Regs& value = values_[(*phi)[word]];
            Regs& regs = phis_[(*phi)[1]];
            if (regs.empty())
                regs = out_.fresh(value.size());
            for (std::size_t part = 0; part < value.size(); ++part)
                out_.store(regs[part], value[part]);
        }
    }
}

std::uint32_t Translator::block(std::uint32_t label, std::uint32_t stop) {
    const Instruction* end = endOf(label);
    for (const Instruction* in = &module_.code[module_[label].begin];; ++in) {
        if (++visited_ > 8 * out_.mostSize())
            throw Builder::TooLarge{};
        line_ = builtin_.empty() && !inPrelude(in->line) ? in->line : line_;
        present_ = builtin_.empty() ? in : present_;
        if (in == end)
            break;
        instruction(*in);
    }
    switch (end->code) {
    case spv::OpBranch: feedPhis(label, (*end)[0]); return (*end)[0];
    case spv::OpBranchConditional:
        feedPhis(label, (*end)[1]);
        feedPhis(label, (*end)[2]);
        return branch(*end, end[-1], stop);
    case spv::OpSwitch: return chooseCase(*end, end[-1][0]);
    case spv::OpReturn:
    case spv::OpReturnValue: giveResult(*end); return 0;
    case spv::OpUnreachable: return 0;
    default:
        note("discard", 0, {});
        out_.leave(0);
        return 0;
    }
}

void Translator::giveResult(const Instruction& in) {
    const Call& present = calls_.back();
    for (std::size_t part = 0; part < present.result.size(); ++part)
        out_.store(present.result[part], values_[in[0]][part]);
    if (!present.result.empty())
        note("return", module_.code[module_[present.function].begin - 1][0], values_[in[0]]);
    if (depth_ > present.depth) // at the function's end there is nothing left to pass over
        out_.leave(present.returned);
}

std::uint32_t Translator::branch(const Instruction& in, const Instruction& before, std::uint32_t stop) {
    const Reg condition = values_[in[0]][0];
    note("condition", 0, {condition});
    out_.count(1);
    if (before.code != spv::OpSelectionMerge) { // a loop's test
        const bool leavesIfTrue = in[1] != stop && exitTo(in[1]);
        const Exit* exit = exitTo(in[leavesIfTrue ? 1 : 2]);
        if (!exit)
            refuse("a branch of this shape");
        out_.leave(exit->mask, leavesIfTrue ? Op::LeaveIf : Op::LeaveUnless, condition);
        return in[leavesIfTrue ? 2 : 1];
    }
    const std::uint32_t merge = before[0];
    const std::uint32_t done = in[2] == merge ? 0 : out_.open();
    out_.leave(out_.open(), Op::LeaveUnless, condition);
    walk(in[1], merge);
    if (done != 0) {
        out_.leave(done);
        out_.join();
        walk(in[2], merge);
    }
    out_.join();
    return merge;
}

std::uint32_t Translator::chooseCase(const Instruction& in, std::uint32_t merge) {
    const Reg selector = values_[in[0]][0];
    std::map<std::size_t, Exit, std::greater<>> cases; // the last first
    for (std::size_t word = 1; word < in.words.size(); word += 2)
        if (in[word] != merge)
            cases[module_[in[word]].begin] = {in[word], 0};
    exits_.push_back({merge, out_.open()});
    for (auto& [begin, exit] : cases)
        exit.mask = out_.open();
    const auto maskOf = [&](std::uint32_t label) {
        return label == merge ? exits_.back().mask : cases.at(module_[label].begin).mask;
    };
    for (std::size_t word = 2; word < in.words.size(); word += 2)
        out_.leave(maskOf(in[word + 1]), Op::LeaveIf, out_.compute(Op::IntEqual, selector, out_.constant(in[word])));
    out_.leave(maskOf(in[1]));
    for (auto present = cases.rbegin(); present != cases.rend(); ++present) {
        out_.join();
        walk(present->second.label, std::next(present) == cases.rend() ? merge : std::next(present)->second.label);
    }
    exits_.pop_back();
    out_.join();
    return merge;
}

} // namespace vpfx::execute
