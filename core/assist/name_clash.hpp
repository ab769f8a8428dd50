#pragma once

#include "core/assist/spelling_groups.hpp"

namespace vpfx::assist {

/// Throws Failure if a thing in GLSL cannot have this name, or would then be taken for another in any branch of `#if`.
void requireFreeName(const PackText& text, const Spellings& named, const std::string& wanted);

} // namespace vpfx::assist
