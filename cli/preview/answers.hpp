#pragma once

#include "cli/preview/live_pack.hpp"
#include "cli/preview/view.hpp"

namespace vpfx::preview {

// What the page can ask for. Each throws Failure, whose text the page shows.

/// Pictures: four bytes for the length of a JSON header, the header, and then each picture's RGBA rows from the top.
/// `show` is `final`, `before`, `depth`, `shadow`, a pass's index, or `strip` for all in small.
std::string picturesFor(LivePack& pack, const Query& query, double timeout);
/// A pixel of the screen in each pass.
std::string valuesFor(LivePack& pack, const Query& query, double timeout);
std::string traceFor(LivePack& pack, const Query& query);
/// The view as a scene file, and the command that draws it.
std::string sceneFor(const LivePack& pack, const Query& query);

} // namespace vpfx::preview
