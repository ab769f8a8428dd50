#include "core/execute/builder.hpp"
#include "core/execute/control_points.hpp"
#include "core/execute/loop_prover.hpp"
#include "core/execute/simplify.hpp"
#include "core/execute/slicer.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <set>

namespace vpfx::execute {

namespace {

/// A Leave that stays within a loop, and the operations whose running depends on it.
struct InnerLeave {
    std::size_t at;
    Span steers;
};

/// Keeps the Leaves that end the loop, and gives the others.
std::vector<InnerLeave> sortLeaves(const Program& program, const ControlPoints& marks, Span loop, Slicer& slicer) {
    std::vector<InnerLeave> inner;
    std::vector<Span> openLoops;
    for (std::size_t at = loop.begin + 1; at < loop.end; ++at) {
        const Op& op = program.ops[at];
        if (op.kind == Opcode::Loop)
            openLoops.push_back(marks.loops[op.loop]);
        else if (op.kind == Opcode::Repeat)
            openLoops.pop_back();
        if (!op.leaves())
            continue;
        const std::size_t join = marks.joins[op.mask];
        // One that ends an inner loop steers all of that loop, and not only what comes after it.
        const Span* ended = findIf(openLoops, [&](Span open) { return open.end < join; });
        if (join > loop.end)
            slicer.keep(at);
        else
            inner.push_back({at, {(ended ? ended->begin : at) + 1, join}});
    }
    return inner;
}

/// The variables on which leaving a loop depends. If they repeat, it cannot end.
Regs stateOf(Program& program, const ControlPoints& marks, Span loop, Slicer& slicer) {
    slicer.restart(loop);
    std::vector<InnerLeave> leaves = sortLeaves(program, marks, loop, slicer);
    slicer.follow([&](std::size_t op) {
        std::erase_if(leaves, [&](const InnerLeave& leave) {
            const bool steers = leave.steers.begin <= op && op < leave.steers.end;
            if (steers)
                slicer.keep(leave.at);
            return steers;
        });
    });
    std::set<Reg> state;
    for (std::size_t at = loop.begin; at < loop.end; ++at)
        if (slicer.keeps(at))
            eachWritten(program, program.ops[at], [&](Reg reg) {
                if (reg != 0 && slicer.reaches(reg) && slicer.writesOf(reg).front() < loop.begin)
                    state.insert(reg);
            });
    return {state.begin(), state.end()};
}

void findLoopStates(Program& program) {
    Slicer slicer(program);
    const ControlPoints marks(program);
    for (const Span loop : marks.loops)
        program.ops[loop.end].reads = program.keep(stateOf(program, marks, loop, slicer));
}

/// Few registers stay in the processor's cache. A result never shares one with its operands. Gives each
/// register's new number.
Regs shareRegisters(Program& program) {
    const std::vector<std::size_t> last = lastUses(program);
    Regs given(program.registers);
    program.registers = 1;
    for (ExternalReg& external : program.externals)
        external.reg = given[external.reg] = program.registers++;
    Regs free;
    std::multimap<std::size_t, Reg> releases;
    const auto give = [&](Reg& reg) {
        if (reg != 0 && given[reg] == 0) {
            if (free.empty())
                free.push_back(program.registers++);
            given[reg] = free.back();
            free.pop_back();
            releases.emplace(last[reg], given[reg]);
        }
        reg = given[reg];
    };
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        eachRead(program, program.ops[at], give);
        eachWritten(program, program.ops[at], give);
        for (; !releases.empty() && releases.begin()->first <= at; releases.erase(releases.begin()))
            free.push_back(releases.begin()->second);
    }
    return given;
}

void resolveJumps(Program& program) {
    const ControlPoints marks(program);
    for (Op& op : program.ops)
        if (op.leaves() || op.kind == Opcode::Join)
            op.jump = marks.joins[op.innermostMask];
        else if (op.kind == Opcode::Repeat)
            op.jump = static_cast<std::uint32_t>(marks.loops[op.loop].begin + 1);
}

} // namespace

void finish(Program& program) {
    simplify(program);
    findLoopStates(program);
    Program unshared = program.loopSites.empty() ? Program() : program;
    Regs sharedAs = shareRegisters(program);
    if (!program.loopSites.empty())
        program.loopProver = std::make_shared<const LoopProver>(std::move(unshared), std::move(sharedAs));
    resolveJumps(program);
}

} // namespace vpfx::execute
