#pragma once

#include "core/text/source.hpp"

#include <array>

namespace vpfx::assist {

using Rgba = std::array<double, 4>;

/// A `vec3(...)` or `vec4(...)` of numbers from 0 to 1 that is the value of a constant.
struct Swatch {
    Span span;
    Rgba colour;
};

std::vector<Swatch> swatchesIn(std::string_view glsl);

/// What to write in place of a swatch's text. It stays of the same type.
std::string colourText(std::string_view old, const Rgba& colour);

} // namespace vpfx::assist
