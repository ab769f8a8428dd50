#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

// These two are PackEditor's, for VPFX.
std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment);
std::optional<Fix> addNewPass(const PackText& text);

/// Whether a pass may leave some of its output as it was, with any values of the settings.
bool mayLeavePixels(const PackText& text, const Pass& pass);

} // namespace vpfx
