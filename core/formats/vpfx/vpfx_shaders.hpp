#pragma once

#include "core/shader/shader_format.hpp"

namespace vpfx {

const ShaderFormat& vpfxShaders();

} // namespace vpfx
