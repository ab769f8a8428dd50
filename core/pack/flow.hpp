#pragma once

#include "core/pack/graph.hpp"

#include <functional>

namespace vpfx {

/// What becomes of the pixels that a pass draws.
struct Fate {
    bool reachesScreen = true;
    bool read = false; ///< By some pass, though perhaps only by one that does not reach the screen either.
    const Pass* overwrittenBy = nullptr;
};

/// One for each pass. `coversTarget` says whether a pass is sure to replace every pixel of its output. Where the graph
/// has another mistake that leaves this in doubt, every pass reaches the screen.
std::vector<Fate> fatesOf(const Graph& graph, const std::function<bool(const Pass&)>& coversTarget);

} // namespace vpfx
