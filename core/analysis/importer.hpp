#pragma once

#include "core/analysis/import_notes.hpp"
#include "core/analysis/workspace.hpp"
#include "core/port/writer.hpp"

namespace vpfx {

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
