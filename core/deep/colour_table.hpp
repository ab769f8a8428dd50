#pragma once

#include "core/render/plan.hpp"

namespace vpfx::execute {

/// A texture that holds the colour cube as square slices, in a strip or a grid.
struct ColourTable {
    std::uint32_t sliceSide;
    /// Across, and down: whether its colours jump where one slice ends and the next begins.
    std::array<bool, 2> hasSeams;
    bool repeats = false; ///< Whether it is read so, which makes its two ends neighbours.
};

/// By its size, and by those jumps. Nothing for any other image.
std::optional<ColourTable> colourTableIn(const PlannedImage& image);

} // namespace vpfx::execute
