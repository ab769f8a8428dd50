#pragma once

#include "core/execute/compiled.hpp"

namespace vpfx::execute {

/// `--deep`: surveys every built-in scene, and then confirms each suspect exactly.
Exploration explore(const Compiled& compiled);

} // namespace vpfx::execute
