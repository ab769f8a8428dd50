#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace vpfx::port {

using Colour = std::array<double, 3>;

/// Three curves or a cube of colours, red first.
struct Table {
    std::size_t size = 0; ///< 0 if the file has none of this kind.
    Colour lowest{0, 0, 0};
    Colour highest{1, 1, 1};
    std::vector<std::array<float, 3>> rows{};

    /// Where a colour lies in it, in cells.
    [[nodiscard]] Colour placeOf(Colour colour) const {
        for (std::size_t at = 0; at < 3; ++at)
            colour[at] = std::clamp((colour[at] - lowest[at]) / (highest[at] - lowest[at]), 0.0, 1.0) *
                         static_cast<double>(size - 1);
        return colour;
    }
};

struct CubeFile {
    std::string title;
    Table curves;
    Table cube;
    std::vector<std::string> keywords; ///< Each that it has, in upper case.
};

/// `path` is for messages. Throws Failure.
CubeFile parseCube(std::string_view text, const std::string& path);

} // namespace vpfx::port
