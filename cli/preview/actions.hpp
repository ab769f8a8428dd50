#pragma once

#include "cli/preview/live_pack.hpp"

namespace vpfx::preview {

// What the page's buttons do with a pack. Each is for one edition, and throws Failure if that is no longer the newest.

/// Writes the tried values into the shaders, and names the files.
std::vector<std::string> keepValues(LivePack& pack, std::size_t edition);

struct WantedFixes {
    Safety allowed = Safety::Safe;
    std::optional<std::size_t> finding{}; ///< Only this one's, by its place in the report.
};

/// Makes fixes as `--fix` does, and says what each did. Throws Cancelled too.
std::vector<std::string> applyFixes(LivePack& pack, std::size_t edition, WantedFixes wanted, const Cancel& cancel);

struct GameZip {
    std::string name;
    std::string bytes;
};

/// What `pack` would write, with the tried values and the variant. Throws Cancelled too.
GameZip zipForGame(LivePack& pack, std::size_t edition, const Cancel& cancel);

} // namespace vpfx::preview
