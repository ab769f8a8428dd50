#pragma once

#include <optional>
#include <set>
#include <string_view>

namespace vpfx {

namespace glsl {
struct Unit;
}

/// What a vertex shader draws.
struct ScreenTriangle {
    bool coversScreen = false;
    bool isEmpty = false; ///< It has no area, or lies wholly out of view.
    bool isClockwise = false;
    /// The varyings that hold each pixel's own place on the screen, from 0 to 1: not flipped, moved or scaled.
    std::set<std::string_view> screenPlaces{};
};

/// Works it out from the text, for a `main` that is a row of assignments. Nothing for any other, or where the corners
/// depend on more than `gl_VertexID`. Of a quad, only the way round of its first triangle is worked out.
std::optional<ScreenTriangle> triangleOf(const glsl::Unit& vertex, bool isQuad = false);

} // namespace vpfx
