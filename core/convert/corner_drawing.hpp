#pragma once

#include "core/convert/shader_writer.hpp"

namespace vpfx::port {

/// In pixels, as a `vec2`.
std::string cornerSizeAt(double scale);

/// Makes one stage of a pass draw into a corner of its target. The vertex shader's triangle shrinks to the corner, and
/// the fragment shader stops at once where that still reaches past it.
void drawInCorner(const Shader& shader, double scale, Additions& additions);

} // namespace vpfx::port
