#pragma once

#include "core/engine/rule.hpp"

namespace vpfx {

/// What all the rules found, before any selection.
struct RuleResults {
    std::deque<Finding> findings;
    const Finding* verdict = nullptr; ///< The one that the game would log.
    std::vector<std::string> failures;
};

/// Runs the rules. One that throws is a failure of ours, one that passes a limit is stopped, and the rest still run.
/// `earlier` is of the same text, if it is given. Throws Cancelled.
RuleResults judge(const Registry& registry, const Facts& facts, const Cancel& cancel = {},
                  const RuleResults* earlier = nullptr);

} // namespace vpfx
