#pragma once

#include "core/pack/graph.hpp"

namespace vpfx {

// The blocks that differ from pass to pass, laid out as std140.

std::string bytesOf(const ValueBlock& block);
/// A `vec2` for each.
std::string sizesBytes(const std::vector<Size>& sizes);

} // namespace vpfx
