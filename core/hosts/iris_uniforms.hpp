#pragma once

#include "core/hosts/properties.hpp"
#include "core/port/effect.hpp"

namespace vpfx::port {

/// Adds the `uniform.TYPE.NAME` and `variable.TYPE.NAME` formulas of `shaders.properties` to the effect's values, as
/// GLSL. Throws Failure for a cycle.
void addCustomUniforms(const Properties& properties, Effect& effect);

} // namespace vpfx::port
