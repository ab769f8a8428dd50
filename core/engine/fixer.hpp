#pragma once

#include "core/engine/rule.hpp"

namespace vpfx {

struct FixOutcome {
    Archive files;
    std::vector<Rename> renames{};      ///< In the order in which to make them.
    std::vector<std::string> applied{}; ///< "CODE: what was done".

    /// What a file of the original is called in the result.
    [[nodiscard]] std::string newName(std::string name) const;
};

/// Applies fixes in memory until none is left. One that would bring a new error is dropped.
FixOutcome fixPack(const Archive& files, const Settings& settings, Safety allowed, const Registry& registry,
                   CompileService& compiler);

} // namespace vpfx
