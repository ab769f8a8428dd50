#pragma once

#include "core/engine/rule.hpp"

namespace vpfx {

/// What all the rules found, before any selection.
struct Judgement {
    std::deque<Finding> findings;
    const Finding* verdict = nullptr; ///< The one that the game would log.
    std::vector<std::string> failures;

    [[nodiscard]] bool hasErrors() const;
};

/// Runs every rule. One that throws is a failure of ours, and the rest still run.
Judgement judge(const Registry& registry, const Facts& facts);

} // namespace vpfx
