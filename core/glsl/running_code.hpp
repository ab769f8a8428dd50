#pragma once

#include "core/glsl/unit.hpp"

#include <set>

namespace vpfx::glsl {

/// The names that are used or called by code which may run: not in a branch that a constant rules out, after a `return`
/// that is always taken, or in a function that only such code calls. The unit must have no errors.
std::set<std::string_view> namesInRunningCode(const Unit& unit);

} // namespace vpfx::glsl
