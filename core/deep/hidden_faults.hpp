#pragma once

#include "core/execute/exact_renderer.hpp"
#include "core/render/deep_result.hpp"

#include <set>

namespace vpfx::execute {

/// A value carries one tag, so where many faults meet, a tile shows at most one for each of its pixels. This shades the
/// tile over a sighting again and again, each time with the `known` faults giving way, and gives the others that reach
/// the screen there. It adds their sites to `known`. Throws OverBudget.
std::vector<SeenFault> faultsHiddenAt(const SeenFault& seen, const Compiled& compiled, const Shot& shot,
                                      std::set<Site>& known);

} // namespace vpfx::execute
