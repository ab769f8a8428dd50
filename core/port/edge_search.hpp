#pragma once

#include "core/glsl/unit.hpp"

namespace vpfx::port {

/// Whether the colours that a shader reads decide whether a loop reads on, as in FXAA's search for the end of an edge.
/// Such a shader can turn a difference of one level in its input into a large one.
bool searchesByColour(const glsl::Unit& unit);

} // namespace vpfx::port
