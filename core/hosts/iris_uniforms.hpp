#pragma once

#include "core/port/conditions.hpp"
#include "core/port/effect.hpp"

namespace vpfx::port {

/// Adds the `uniform.TYPE.NAME` and `variable.TYPE.NAME` formulas of `shaders.properties` to the effect's values, as
/// GLSL. `options` are the macros that they may name. Throws Failure for a cycle.
void addCustomUniforms(const std::map<std::string, std::string>& properties, const KnownMacros& options,
                       Effect& effect);

} // namespace vpfx::port
