#pragma once

#include "core/port/effect.hpp"

namespace vpfx::port {

/// Adds a texture of random colours, the same on every run, and gives it as a smooth, repeating picture.
Picture addNoise(Effect& effect, std::string name, std::uint32_t size, std::string gap);

} // namespace vpfx::port
