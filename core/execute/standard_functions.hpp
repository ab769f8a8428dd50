#pragma once

#include "core/execute/builder.hpp"

namespace vpfx::execute {

/// Writes one of GLSL's functions, by its number among SPIR-V's extended instructions. Nothing if the device lacks it.
/// `modf` gives the fractions and then the whole parts.
std::optional<Regs> standardFunction(Builder& out, std::uint32_t function, const std::vector<Regs>& arguments);

} // namespace vpfx::execute
