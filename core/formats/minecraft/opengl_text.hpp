#pragma once

#include "core/formats/minecraft/games.hpp"
#include "core/shader/prepared.hpp"

namespace vpfx::minecraft {

/// Keywords only in Vulkan's GLSL.
inline constexpr auto vulkanWords = std::to_array<std::string_view>({"sampler", "samplerShadow", "subpassInput"});

/// Makes a shader that the game hands to an OpenGL driver one that our compiler for Vulkan takes, and that does the
/// same. What only some drivers take is left to fail.
void adaptFromOpenGl(Prepared& shader, const Source& root, const Game& game);

} // namespace vpfx::minecraft
