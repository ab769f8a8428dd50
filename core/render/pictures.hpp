#pragma once

#include "core/render/frame.hpp"

namespace vpfx {

/// Each pixel is the mean of those that it covers.
Image resized(const Image& image, Size size);

/// Each pixel is the nearest, so that it shows how coarse it is.
Image enlarged(const Image& image, Size size);

inline constexpr auto channelNames = std::to_array<std::string_view>({"red", "green", "blue", "alpha"});
/// One of those channels, as grey.
Image channelOf(Image picture, std::string_view name);

/// Counts the pixels past the comparison's tolerance, and gives a dimmed picture with those in red.
Image compare(const Image& picture, const Image& reference, Comparison& comparison);

} // namespace vpfx
