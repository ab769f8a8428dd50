#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/requests.hpp"

namespace vpfx::execute {

/// The scenes that were asked for, or else the built-in ones that bear on this pack.
std::vector<Shot> shotsFor(const DeepRequest& wanted, const Compiled& compiled);

/// Whether the passes that draw into small targets have so much to do that the pack gets smaller samples. It is
/// judged from the programs alone, so that every scene can start at once.
bool hasHeavySmallTargets(const Compiled& compiled);

/// Whether a survey of this scene must shade neighbouring pixels together: for derivatives, or to see a large number
/// swallow the step between them.
bool needsNeighbours(const Compiled& compiled, const Shot& shot);

} // namespace vpfx::execute
