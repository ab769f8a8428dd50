#pragma once

#include "core/execute/exact_renderer.hpp"
#include "core/render/requests.hpp"
#include "core/render/trace.hpp"

namespace vpfx::execute {

/// `screenshot`, if any, has the screen's size. Without `kept` it works out the earlier frames itself, or throws
/// SpreadsTooFar. Throws CannotRun or DeviceRefusal.
Trace trace(const Compiled& compiled, const TraceRequest& traceRequest, const Image* screenshot,
            const KeptImages* kept);

} // namespace vpfx::execute
