#include "core/execute/builder.hpp"
#include "core/execute/slicer.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <set>

namespace vpfx::execute {

namespace {

/// Where in a program its masks are joined, and its loops begin and end.
struct Landmarks {
    explicit Landmarks(const Program& program) : joins(program.masks), loops(program.loopSites.size()) {
        for (std::uint32_t at = 0; at < program.ops.size(); ++at) {
            const Op& op = program.ops[at];
            if (op.kind == Do::Join)
                joins[op.mask] = at;
            else if (op.kind == Do::Loop)
                loops[op.loop].begin = at;
            else if (op.kind == Do::Repeat)
                loops[op.loop].end = at;
        }
    }

    std::vector<std::uint32_t> joins;
    std::vector<Span> loops; ///< From the Loop to the Repeat.
};

void dropUnused(Program& program) {
    Slicer slicer(program);
    slicer.restart({0, program.ops.size()});
    for (std::size_t at = 0; at < program.ops.size(); ++at)
        if (operation(program.ops[at].kind).controls)
            slicer.keep(at);
    for (const Port& port : program.ports)
        if (port.isResult())
            slicer.reach(port.reg);
    slicer.follow([](std::size_t) {});

    std::vector<Op> kept;
    for (std::size_t at = 0; at < program.ops.size(); ++at)
        if (slicer.keeps(at))
            kept.push_back(program.ops[at]);
    program.ops = std::move(kept);
    for (const Op& op : program.ops)
        for (Reg& channel : program[op.kind == Do::Scatter ? List{} : op.writes])
            channel = slicer.reaches(channel) ? channel : 0;
    std::erase_if(program.ports, [&](const Port& port) { return !slicer.reaches(port.reg); });
}

/// A Leave that stays within a loop, and the operations whose running depends on it.
struct InnerLeave {
    std::size_t at;
    Span steers;
};

/// Keeps the Leaves that end the loop, and gives the others.
std::vector<InnerLeave> sortLeaves(const Program& program, const Landmarks& marks, Span loop, Slicer& slicer) {
    std::vector<InnerLeave> inner;
    std::vector<Span> openLoops;
    for (std::size_t at = loop.begin + 1; at < loop.end; ++at) {
        const Op& op = program.ops[at];
        if (op.kind == Do::Loop)
            openLoops.push_back(marks.loops[op.loop]);
        else if (op.kind == Do::Repeat)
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
Regs stateOf(Program& program, const Landmarks& marks, Span loop, Slicer& slicer) {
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
    const Landmarks marks(program);
    for (const Span loop : marks.loops)
        program.ops[loop.end].reads = program.keep(stateOf(program, marks, loop, slicer));
}

/// For each register, the last operation that needs it. One that a loop brings in is needed to the end of that loop.
std::vector<std::size_t> lastUses(Program& program) {
    const Landmarks marks(program);
    std::vector<std::size_t> first(program.registers, npos);
    std::vector<std::size_t> last(program.registers);
    std::vector<Span> openLoops;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        Op& op = program.ops[at];
        const auto use = [&](Reg reg) {
            first[reg] = std::min(first[reg], at);
            const auto entered = std::ranges::upper_bound(openLoops, first[reg], {}, &Span::begin);
            last[reg] = std::max(last[reg], entered == openLoops.end() ? at : entered->end);
        };
        eachRead(program, op, use);
        eachWritten(program, op, use);
        if (op.kind == Do::Loop)
            openLoops.push_back(marks.loops[op.loop]);
        else if (op.kind == Do::Repeat)
            openLoops.pop_back();
    }
    return last;
}

/// Few registers stay in the processor's cache. A result never shares one with its operands.
void shareRegisters(Program& program) {
    const std::vector<std::size_t> last = lastUses(program);
    Regs given(program.registers);
    program.registers = 1;
    for (Port& port : program.ports)
        port.reg = given[port.reg] = program.registers++;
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
}

void resolveJumps(Program& program) {
    const Landmarks marks(program);
    for (Op& op : program.ops)
        if (op.leaves() || op.kind == Do::Join)
            op.jump = marks.joins[op.innermostMask];
        else if (op.kind == Do::Repeat)
            op.jump = static_cast<std::uint32_t>(marks.loops[op.loop].begin + 1);
}

/// Most calls return only at their end, so no lane ever waits at their Join. Without those, the Counts on either side
/// become one.
void dropIdleJoins(Program& program) {
    std::vector<bool> isWaitedIn(program.masks);
    isWaitedIn[0] = true;
    for (const Op& op : program.ops)
        if (op.leaves() || (op.kind == Do::Join && op.loop != Op::noLoop))
            isWaitedIn[op.mask] = true;
    // Of each mask: the innermost one that is left, of itself and those round it. An outer one is joined later.
    std::vector<std::uint32_t> standIn(program.masks);
    for (std::size_t at = program.ops.size(); at-- > 0;)
        if (const Op& op = program.ops[at]; op.kind == Do::Join)
            standIn[op.mask] = isWaitedIn[op.mask] ? op.mask : standIn[op.innermostMask];

    std::vector<Op> kept;
    std::size_t lastCount = npos; // since the lanes last changed
    for (Op op : program.ops) {
        if (op.kind == Do::Join && !isWaitedIn[op.mask])
            continue;
        if (op.kind == Do::Count && lastCount != npos) {
            kept[lastCount].steps += op.steps;
            kept[lastCount].textureReads += op.textureReads;
            continue;
        }
        if (operation(op.kind).controls)
            lastCount = op.kind == Do::Count ? kept.size() : npos;
        op.innermostMask = standIn[op.innermostMask];
        kept.push_back(op);
    }
    program.ops = std::move(kept);
}

} // namespace

void finish(Program& program) {
    dropUnused(program);
    dropIdleJoins(program);
    findLoopStates(program);
    shareRegisters(program);
    resolveJumps(program);
}

} // namespace vpfx::execute
