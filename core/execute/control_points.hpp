#pragma once

#include "core/execute/slicer.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace vpfx::execute {

/// Where in a program its masks are joined, and its loops begin and end.
struct ControlPoints {
    explicit ControlPoints(const Program& program) : joins(program.masks), loops(program.loopSites.size()) {
        for (std::uint32_t at = 0; at < program.ops.size(); ++at) {
            const Op& op = program.ops[at];
            if (op.kind == Opcode::Join)
                joins[op.mask] = at;
            else if (op.kind == Opcode::Loop)
                loops[op.loop].begin = at;
            else if (op.kind == Opcode::Repeat)
                loops[op.loop].end = at;
        }
    }

    std::vector<std::uint32_t> joins;
    std::vector<Span> loops; ///< From the Loop to the Repeat.
};

/// For each register, the last operation that needs it. One that a loop brings in is needed to the end of that loop.
inline std::vector<std::size_t> lastUses(Program& program) {
    const ControlPoints marks(program);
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
        if (op.kind == Opcode::Loop)
            openLoops.push_back(marks.loops[op.loop]);
        else if (op.kind == Opcode::Repeat)
            openLoops.pop_back();
    }
    return last;
}

} // namespace vpfx::execute
