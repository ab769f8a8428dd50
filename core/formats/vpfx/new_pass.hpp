#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

// These two are PackEditor's, for VPFX.
std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment);
std::optional<Fix> addNewPass(const PackText& text);

} // namespace vpfx
