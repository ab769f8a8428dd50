#pragma once

#include "core/pack/flow.hpp"

namespace vpfx {

// The two kinds of block that the fallback back end supplies, laid out as std140.

/// One block of a pass's `uniforms`: a list of `{"type": ..., "value": ...}`.
std::string passUniformBytes(const json::Node& block);

/// The output's size, then each input's.
std::string samplerInfoBytes(const std::vector<Size>& sizes);

} // namespace vpfx
