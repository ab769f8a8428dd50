#pragma once

#include "core/port/foreign_shader.hpp"

namespace vpfx::port {

/// A host runs a vertex shader on the four corners of a quad, and VPFX on a triangle that reaches twice as far. This
/// says what that means for one shader.
struct CornerUse {
    bool readsCorner = false;
    /// An output is not a straight line in the corner, so the shader must not be run beyond the screen.
    bool isBent = false;
    /// It does more to `gl_Position` than put the quad on the screen.
    bool movesQuad = false;
    /// The outputs whose fourth corner may not follow from the other three. `gl_Position` is among them if it has
    /// perspective.
    std::vector<std::string> twisted{};
};

/// Throws Failure past a limit.
CornerUse cornerUseOf(const ForeignShader& vertex, const Values& values);

} // namespace vpfx::port
