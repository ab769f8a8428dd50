#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/import_notes.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

struct AppendRequest {
    fs::path source;                ///< Whatever can be imported, or another pack.
    std::optional<int> pixelSize{}; ///< For libretro's effects.
};

struct AppendedEffect {
    Change change;
    PackReport report{};     ///< Of the whole pack as it would be, with nothing ignored.
    std::string title{};     ///< "glow.fs, an ISF filter".
    bool isImported = false; ///< Or else it was a pack already.
    std::string folder{};    ///< Of its shaders.
    std::string setting{};   ///< The one that switches it off.
    ImportNotes notes{};

    /// What was done, and how it compares with the original. `where` is as for `verdictOn`.
    [[nodiscard]] std::string outcome(std::string_view where) const;
};

/// Adds an effect to the end of a pack, in memory, and lints the result. Of `configured`, only the profile, the limits
/// and `deep` count. Throws Failure if either cannot be read or is a pack with errors, and Cancelled.
AppendedEffect appendEffect(const Archive& files, const AppendRequest& request, const Config& configured,
                            Workspace& workspace, const Cancel& cancel = {});

} // namespace vpfx
