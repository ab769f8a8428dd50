#pragma once

#include "core/tuning/tuning.hpp"

namespace vpfx {

/// The values that linting tries beside the present ones, each by itself: every value of a setting that shapes the
/// code, and the least and the greatest of any other. They are ordered so that a limit cuts off second values of a
/// setting before first ones.
Choices otherValuesToTry(const Tuning& tuning, const Shaders& shaders);

/// Whether a constant or a macro of this name may decide which code is compiled, how often a loop turns, or an array's
/// size or index.
bool shapesCode(const glsl::Unit& unit, std::string_view name);

} // namespace vpfx
