#pragma once

#include "core/execute/situation.hpp"
#include "core/execute/tally.hpp"

namespace vpfx::execute {

/// A whole graph, run in one scene on a sample of each target's pixels. Those stand in for the rest, which can invent
/// faults (equal neighbours have no slope), so what it finds are only suspects.
struct Survey {
    Survey(const Compiled& compiled, const Shot& shot, std::uint32_t seed);

    Tally tally;
    std::vector<Cost> costs; ///< Up to the first pass that was stopped.
    bool overBudget = false;
};

} // namespace vpfx::execute
