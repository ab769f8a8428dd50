#pragma once

#include "core/analysis/workspace.hpp"
#include "core/engine/rule.hpp"

namespace vpfx {

struct FixOutcome {
    Archive files;
    std::vector<Rename> renames{};      ///< In the order in which to make them.
    std::vector<std::string> applied{}; ///< "CODE: what was done".

    bool unfinished = false; ///< Whether `fix-rounds` ran out.

    /// What a file of the original is called in the result.
    [[nodiscard]] std::string newName(std::string name) const;
};

/// Applies fixes in memory until none is left. One that would bring a new error is dropped.
FixOutcome fixPack(const Archive& files, const Settings& settings, Safety allowed, Workspace& workspace);

/// Makes a pack's folder what fixing made of it. Throws Failure.
void saveFixes(const fs::path& folder, const Archive& before, const FixOutcome& after);

} // namespace vpfx
