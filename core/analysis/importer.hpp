#pragma once

#include "core/analysis/workspace.hpp"
#include "core/port/writer.hpp"

namespace vpfx {

/// What an author is told of an effect that has been imported.
struct ImportNotes {
    std::vector<port::MarkedGap> gaps{};
    std::vector<std::string> fixes{}; ///< Those that were made.
    /// For each warning that is left: its file and line in the pack, what is wrong, and that this is the original's.
    std::vector<std::string> faultsOfOriginal{};
    std::vector<std::string> remarks{};

    [[nodiscard]] std::size_t liveGaps() const {
        return static_cast<std::size_t>(std::ranges::count(gaps, true, &port::MarkedGap::isLive));
    }
};

struct ImportedPack {
    port::NewPack pack;
    PackReport report;              ///< Of the pack as it now is, with nothing ignored.
    std::vector<std::string> fixes; ///< Those that were made.

    [[nodiscard]] ImportNotes notesOn(const port::Effect& effect) const;
};

/// Makes a pack of an effect in memory, and lints it. Each warning gets its safe fix. A value that was chosen for a
/// setting's list, and at which the effect goes wrong, is taken off that list, unless all others go wrong too. Of
/// `configured`, only the profile, the limits and `deep` count. Throws Failure and Cancelled.
ImportedPack importEffect(port::Effect effect, std::string_view packId, const Config& configured, Workspace& workspace,
                          const Cancel& cancel = {});

} // namespace vpfx
