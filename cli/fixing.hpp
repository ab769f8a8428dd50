#pragma once

#include "cli/reporter.hpp"

namespace vpfx::cli {

struct ChosenPack {
    PackLocation location;
    Config config;
};

/// `--fix`: edits the packs' folders.
void applyFixes(Session& session, Reporter& reporter, const std::vector<ChosenPack>& packs);

/// `--diff`: prints the edits. The status is Findings if there are any, or if findings would remain.
Status showFixes(Session& session, const std::vector<ChosenPack>& packs);

} // namespace vpfx::cli
