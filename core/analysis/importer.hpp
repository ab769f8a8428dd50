#pragma once

#include "core/analysis/workspace.hpp"
#include "core/port/writer.hpp"

namespace vpfx {

struct ImportedPack {
    port::NewPack pack;
    PackReport report;              ///< Of the pack as it now is, with nothing ignored.
    std::vector<std::string> fixes; ///< Those that were made.
};

/// Makes a pack of an effect in memory, and lints it. A value that GLSL leaves undefined is given its safe fix; where
/// there is none, the picture may not be the host's, so that line becomes a gap. Of `configured`, only the profile, the
/// limits and `deep` count. Throws Failure and Cancelled.
ImportedPack importEffect(const port::Effect& effect, std::string_view packId, const Settings& configured,
                          Workspace& workspace, const Cancel& cancel = {});

} // namespace vpfx
