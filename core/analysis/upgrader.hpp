#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

/// What makes a resource pack's effects work in a newer game, and leaves them as they are in those that it claims.
struct Upgrade {
    Change change;
    std::string done{}; ///< Empty if nothing was.
    /// What could not be carried over, each with what to do.
    std::vector<std::string> notCarried{};
    /// Whether an older game that the pack claims reads this file of the result.
    std::function<bool(const std::string& file)> isReadByOlderGames = [](const std::string&) { return false; };
};

/// In memory. It has been checked in that game, and with `deep` drawn beside the old. Nothing is done to a pack of
/// another format. Throws Failure and Cancelled.
Upgrade upgradeOf(const Archive& files, const Config& config, const std::string& game, Workspace& workspace,
                  const Cancel& cancel);

/// The version to which an upgrade is worth offering: the config's, or the newest released. Empty if there is none.
std::string gameToUpgradeTo(const Analysis& analysis);

} // namespace vpfx
