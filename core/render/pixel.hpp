#pragma once

#include "core/image/size.hpp"

#include <algorithm>
#include <cstdint>

namespace vpfx {

struct Pixel {
    std::uint32_t x = 0; ///< From the top left.
    std::uint32_t y = 0;
};

/// A place on the screen, which is one pixel in a target of any size.
struct ScreenSpot {
    double x = 0; ///< From 0 at the top left to 1.
    double y = 0;

    [[nodiscard]] Pixel in(Size size) const {
        const auto along = [](double share, std::uint32_t side) {
            return std::min(static_cast<std::uint32_t>(share * side), side - 1);
        };
        return {along(x, size.width), along(y, size.height)};
    }
};

} // namespace vpfx
