#pragma once

#include "core/execute/compiled.hpp"

namespace vpfx::execute {

/// Whether the passes that draw into small targets have so much to do that their samples should be thinned. It is
/// judged from the programs alone, so that every scene can start at once.
bool hasHeavySmallTargets(const Compiled& compiled);

} // namespace vpfx::execute
