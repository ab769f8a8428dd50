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

/// One reading of a pack at one moment, and all that the rules found in it. It never changes, so any thread may read
/// it.
struct JudgedReading {
    /// `earlier` is of the facts that these are a copy of, if it is given. Throws Cancelled.
    JudgedReading(const Registry& rules, Facts known, const Cancel& cancel = {}, const RuleResults* earlier = nullptr)
        : facts(std::move(known)), results(judge(rules, facts, cancel, earlier)) {}

    const Facts facts;
    const RuleResults results;

    /// This one, and then the pack's others.
    [[nodiscard]] std::vector<const JudgedReading*> allReadings() const;
    /// Those of them that are in this one's game.
    [[nodiscard]] std::vector<const JudgedReading*> readingsInGame() const;
};

} // namespace vpfx
