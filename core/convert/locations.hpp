#pragma once

#include "core/convert/shader_drafts.hpp"

namespace vpfx::port {

/// Gives each `in` and `out` a `layout(location)`, in code that is switched off too, so that the stages of each pass
/// meet by their names. A declaration that an earlier edit has taken away is left alone. `oldWiring` is that of the
/// game that they were written for.
void assignLocations(ShaderDrafts& drafts, Wiring oldWiring);

} // namespace vpfx::port
