#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/requests.hpp"
#include "core/render/trace.hpp"

namespace vpfx::execute {

/// `screenshot`, if any, has the screen's size. Throws CannotRun or DeviceRefusal.
Trace trace(const Compiled& compiled, const TraceRequest& traceRequest, const Image* screenshot);

} // namespace vpfx::execute
