#pragma once

// What the game's own renderer of post effects makes of a graph.

#include "core/pack/graph.hpp"

#include <array>

namespace vpfx {

/// Red, green, blue and alpha, as the RGBA8 that a target is cleared to. A value outside 0 to 1 wraps round.
std::uint32_t clearTexelOf(const std::array<double, 4>& channels);

/// Turns the game's ARGB number into such a texel, and back.
constexpr std::uint32_t withRedAndBlueSwapped(std::uint32_t colour) {
    return (colour & 0xFF00FF00U) | (colour >> 16U & 0xFFU) | (colour & 0xFFU) << 16U;
}

/// Lets each input that names the screen show it as the passes before have left it.
void readScreenAsDrawn(Graph& graph);

/// Marks the passes as not run that feed neither an image of the game's nor a target that keeps its pixels.
void skipUnneededPasses(Graph& graph);

} // namespace vpfx
