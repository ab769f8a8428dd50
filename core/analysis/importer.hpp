#pragma once

#include "core/analysis/workspace.hpp"
#include "core/port/writer.hpp"

namespace vpfx {

struct ImportedPack {
    port::NewPack pack;
    PackReport report;              ///< Of the pack as it now is, with nothing ignored.
    std::vector<std::string> fixes; ///< Those that were made.
};

/// Whether GPUs draw the picture differently because of this finding.
bool isUndefinedValue(const Diagnostic& found);

/// Makes a pack of an effect in memory, lints it, and gives the values that GLSL leaves undefined their safe fixes. Of
/// `configured`, only the profile, the limits and `deep` count. Throws Failure and Cancelled.
ImportedPack importEffect(const port::Effect& effect, std::string_view packId, const Config& configured,
                          Workspace& workspace, const Cancel& cancel = {});

} // namespace vpfx
