#pragma once

#include <cstdint>

namespace vpfx {

/// How much of its target a pass draws, as far as the text of its shaders shows.
enum class Coverage : std::uint8_t {
    Nothing, ///< A keeping pass: it discards every pixel, or has no triangle.
    Part,    ///< It may discard a pixel, or its triangle is too small.
    Unknown, ///< It discards nothing, and its triangle is known only once it runs.
    Whole,
};

} // namespace vpfx
