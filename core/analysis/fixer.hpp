#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

struct FixOutcome {
    Change change;
    std::vector<std::string> applied{}; ///< "CODE: what was done".
    std::vector<Diagnostic> left{};     ///< The findings of the result.
    bool unfinished = false;            ///< Whether `fix-rounds` ran out.
    std::set<std::string> readOnly{};   ///< The files whose fixes were left out because they cannot be written.

    std::string upgraded{};                ///< What an upgrade did, if anything.
    std::vector<std::string> notCarried{}; ///< What it could not carry over.

    [[nodiscard]] std::size_t changes() const { return applied.size() + (upgraded.empty() ? 0 : 1); }

    /// What was left undone, each with what to do about it.
    [[nodiscard]] std::vector<std::string> leftUndone() const;
};

/// Says whether a fix is wanted.
using FixFilter = std::function<bool(const LocatedFix&)>;

/// Makes fixes in memory until none is left that passes its trial. Throws Cancelled.
FixOutcome fixPack(const Archive& files, Config config, Safety allowed, Workspace& workspace,
                   const FixFilter& canMake = {}, const Cancel& cancel = {});

} // namespace vpfx
