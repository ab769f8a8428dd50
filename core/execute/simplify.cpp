#include "core/execute/simplify.hpp"

#include "core/execute/control_points.hpp"

#include <set>

namespace vpfx::execute {

namespace {

void dropUnused(Program& program) {
    Slicer slicer(program);
    slicer.restart({0, program.ops.size()});
    for (std::size_t at = 0; at < program.ops.size(); ++at)
        if (operation(program.ops[at].kind).controls)
            slicer.keep(at);
    for (const ExternalReg& external : program.externals)
        if (external.isResult())
            slicer.reach(external.reg);
    slicer.follow([](std::size_t) {});

    std::vector<Op> kept;
    for (std::size_t at = 0; at < program.ops.size(); ++at)
        if (slicer.keeps(at))
            kept.push_back(program.ops[at]);
    program.ops = std::move(kept);
    for (const Op& op : program.ops)
        for (Reg& channel : program[op.kind == Opcode::Scatter ? List{} : op.writes])
            channel = slicer.reaches(channel) ? channel : 0;
    std::erase_if(program.externals, [&](const ExternalReg& external) { return !slicer.reaches(external.reg); });
}

/// Most calls return only at their end, so no lane ever waits at their Join. Without those, the Counts on either side
/// become one.
void dropIdleJoins(Program& program) {
    std::vector<bool> isWaitedIn(program.masks);
    isWaitedIn[0] = true;
    for (const Op& op : program.ops)
        if (op.leaves() || (op.kind == Opcode::Join && op.loop != Op::noLoop))
            isWaitedIn[op.mask] = true;
    // Of each mask: the innermost one that is left, of itself and those round it. An outer one is joined later.
    std::vector<std::uint32_t> standIn(program.masks);
    for (std::size_t at = program.ops.size(); at-- > 0;)
        if (const Op& op = program.ops[at]; op.kind == Opcode::Join)
            standIn[op.mask] = isWaitedIn[op.mask] ? op.mask : standIn[op.innermostMask];

    std::vector<Op> kept;
    std::size_t lastCount = npos; // since the lanes last changed
    for (Op op : program.ops) {
        if (op.kind == Opcode::Join && !isWaitedIn[op.mask])
            continue;
        if (op.kind == Opcode::Count && lastCount != npos) {
            kept[lastCount].steps += op.steps;
            kept[lastCount].textureReads += op.textureReads;
            continue;
        }
        if (operation(op.kind).controls)
            lastCount = op.kind == Opcode::Count ? kept.size() : npos;
        op.innermostMask = standIn[op.innermostMask];
        kept.push_back(op);
    }
    program.ops = std::move(kept);
}

/// Reads the second register of each pair in place of the first, and drops what wrote the first.
void replaceRegisters(Program& program, const std::map<Reg, Reg>& standIns) {
    std::erase_if(program.ops, [&](const Op& op) { return standIns.contains(op.to); });
    for (Op& op : program.ops)
        eachRead(program, op, [&](Reg& reg) {
            for (auto found = standIns.find(reg); found != standIns.end(); found = standIns.find(reg))
                reg = found->second;
        });
}

/// A variable that is given its value at once, in all the lanes that have it, is never unset. If it gets no other, it
/// is only another name for that value.
void dropNeedlessVariables(Program& program) {
    const Slicer slicer(program);
    std::set<Reg> results;
    for (const ExternalReg& external : program.externals)
        if (external.isResult())
            results.insert(external.reg);
    std::map<Reg, Op*> justDeclared;
    std::map<Reg, Reg> standIns;
    for (Op& op : program.ops) {
        eachRead(program, op, [&](Reg reg) { justDeclared.erase(reg); });
        if (op.kind == Opcode::Unset || op.kind == Opcode::Clear) {
            justDeclared[op.to] = &op;
        } else if (op.kind == Opcode::Store && justDeclared.contains(op.to)) {
            justDeclared.extract(op.to).mapped()->kind = Opcode::Clear;
            if (slicer.writesOf(op.to).size() == 2 && !results.contains(op.to))
                standIns[op.to] = op.a;
        } else if (op.leaves() || op.kind == Opcode::Join || op.kind == Opcode::Loop || op.kind == Opcode::Repeat) {
            justDeclared.clear();
        }
    }
    replaceRegisters(program, standIns);
}

/// A variable is read by way of a copy, which is needed only if the variable changes while that is in use.
void dropNeedlessCopies(Program& program) {
    const Slicer slicer(program);
    const std::vector<std::size_t> last = lastUses(program);
    std::map<Reg, Reg> standIns;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        const Op& op = program.ops[at];
        if (op.kind != Opcode::Copy)
            continue;
        const std::span<const std::uint32_t> writes = slicer.writesOf(op.a);
        const auto nextWrite = std::ranges::upper_bound(writes, at, std::less<>());
        if (nextWrite == writes.end() || *nextWrite > last[op.to])
            standIns[op.to] = op.a;
    }
    replaceRegisters(program, standIns);
}

} // namespace

void simplify(Program& program) {
    dropUnused(program);
    dropIdleJoins(program);
    dropNeedlessVariables(program);
    dropNeedlessCopies(program);
}

} // namespace vpfx::execute
