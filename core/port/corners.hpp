#pragma once

#include "core/port/foreign_shader.hpp"

namespace vpfx::port {

/// A host runs a vertex shader on the four corners of a quad, and VPFX on a triangle that reaches twice as far. This
/// says what that means for one shader.
struct CornerUse {
    /// An output is not a straight line in the corner, so the shader must not be run beyond the screen.
    bool isBent = false;
    /// The outputs whose fourth corner may not follow from the other three.
    std::vector<std::string> twisted{};
    /// It does more to `gl_Position` than put the quad on the screen.
    bool movesQuad = false;
};

/// `corners` are the names that hold a corner, and `placing` the host's matrices and sizes, with which a shader puts it
/// on the screen.
CornerUse cornerUseOf(const ForeignShader& vertex, const std::set<std::string_view>& corners,
                      const std::set<std::string_view>& placing);

} // namespace vpfx::port
