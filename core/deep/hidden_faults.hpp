#pragma once

#include "core/execute/exact.hpp"
#include "core/render/exploration.hpp"

#include <set>

namespace vpfx::execute {

/// A value carries one tag, so where many faults meet, a tile shows at most one for each of its pixels. This shades the
/// tile over a sighting again and again, each time with the `known` faults giving way, and gives the others that reach
/// the screen there. It adds their sites to `known`. Throws OverBudget.
std::vector<Sighting> faultsHiddenAt(const Sighting& seen, const Compiled& compiled, const Shot& shot,
                                     std::set<Site>& known);

} // namespace vpfx::execute
