#pragma once

#include "core/convert/shader_writer.hpp"

namespace vpfx::port {

// The oldest games run a vertex shader on the four corners of a quad. Later ones run it on a triangle that reaches
// twice as far.

/// Takes the place of `gl_VertexID`, which counts the quad's corners anticlockwise from the bottom left.
inline constexpr std::string_view quadCornerNumber = "vpfx_Corner";

/// Whether the shader plainly does the same if its `Position` runs on to 2.
bool takesFarCorners(const Shader& vertex);

/// For such a one: the value of `Position`, as a `vec4`.
std::string farCorner(const minecraft::Game& game);

/// For any other: a new `main`, which runs the author's on corners of the quad, and carries each result on to a corner
/// of the triangle. `Position` must have become a plain variable.
Additions triangleFromQuad(const Shader& vertex, const minecraft::Game& game);

} // namespace vpfx::port
