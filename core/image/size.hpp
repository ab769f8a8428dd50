#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace vpfx {

/// Where `size_t` has 32 bits and the product does not fit, it is the largest, and so past every limit.
constexpr std::size_t areaOf(std::uint32_t width, std::uint32_t height) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{width} * height, SIZE_MAX));
}

/// In pixels.
struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] std::size_t area() const { return areaOf(width, height); }
    bool operator==(const Size&) const = default;
};

/// A share of the screen: at least one pixel, and at most all of it.
inline Size scaledSize(Size screen, double scale) {
    const auto side = [&](std::uint32_t full) {
        return static_cast<std::uint32_t>(std::max(1.0, std::round(full * std::min(scale, 1.0))));
    };
    return {side(screen.width), side(screen.height)};
}

/// Likewise, but a side of `fixed` that is not 0 stands as it is.
inline Size sizeOfTarget(Size screen, double scale, Size fixed) {
    const Size scaled = scaledSize(screen, scale);
    return {fixed.width == 0 ? scaled.width : fixed.width, fixed.height == 0 ? scaled.height : fixed.height};
}

} // namespace vpfx
