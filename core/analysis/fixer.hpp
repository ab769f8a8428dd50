#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

struct FixOutcome {
    Change change;
    std::vector<std::string> applied{}; ///< "CODE: what was done".
    std::vector<Diagnostic> left{};     ///< The findings of the result.
    bool unfinished = false;            ///< Whether `fix-rounds` ran out.
};

/// Says whether a fix can be made where the result is going.
using FixFilter = std::function<bool(const LocatedFix&)>;

/// Makes fixes in memory until none is left that passes its trial. Throws Cancelled.
FixOutcome fixPack(const Archive& files, Settings settings, Safety allowed, Workspace& workspace,
                   const FixFilter& canMake = {}, const Cancel& cancel = {});

} // namespace vpfx
