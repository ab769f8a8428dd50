#pragma once

#include "core/pack/coverage.hpp"
#include "core/pack/graph.hpp"

#include <functional>
#include <set>

namespace vpfx {

/// What becomes of the pixels that a pass draws.
struct Fate {
    bool reachesScreen = true;
    bool read = false; ///< By some pass, though perhaps only by one that does not reach the screen either.
    const Pass* overwrittenBy = nullptr;
};

/// One for each pass. Where the graph has another mistake that leaves this in doubt, every pass reaches the screen.
/// Nothing flows through the `unread` inputs.
std::vector<Fate> fatesOf(const Graph& graph, const std::function<Coverage(const Pass&)>& coverageOf,
                          const std::set<const Input*>& unread = {});

} // namespace vpfx
