#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/estimate.hpp"
#include "core/render/requests.hpp"

namespace vpfx::execute {

/// The work that a GPU would do for one frame, counted on a sample of each target.
FrameWork countWork(const Compiled& compiled, const Shot& shot);

} // namespace vpfx::execute
