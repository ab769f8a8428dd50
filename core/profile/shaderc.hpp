#pragma once

// What the game is like whatever the format of the pack.

#include "core/profile/profile.hpp"

namespace vpfx {

inline constexpr std::string_view globalsBlock = "Globals";
inline constexpr std::string_view samplerInfoBlock = "SamplerInfo";
inline constexpr std::size_t bytesOfASize = 2 * sizeof(float); ///< In that block.

/// With which it gives Vulkan's GLSL two of OpenGL's names.
inline constexpr std::string_view openGlIndexDefines =
    "#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n";

/// Fills in the limits and the release of its compiler, and what Vulkan promises.
void describeShaderc(Profile& profile);

/// By its name in GLSL.
FrameBlock::Member memberOfGlobals(std::string_view name, std::size_t offset);

} // namespace vpfx
