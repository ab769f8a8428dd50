#pragma once

#include "core/glsl/tree.hpp"
#include "core/shader/spirv.hpp"

namespace vpfx {

// How glslang turns operations into instructions. Both sides are given the same names, so that they can be paired.

/// Empty for an instruction that can make no fault, and that the built-in device has.
std::string_view operationOf(const Instruction& instruction);

/// The operations that glslang writes for the node itself, unless it folds it into a constant.
std::vector<std::string_view> operationsOf(const glsl::Node& node);

/// The name for an index that depends on a variable, which is an operand of an instruction.
inline constexpr std::string_view indexOperation = "[";

} // namespace vpfx
