#pragma once

#include "core/hosts/collection.hpp"

namespace vpfx::port {

// One for each host. `path` is in the collection. Each throws Failure for what it cannot read.

/// A Shadertoy shader, or one in old GLSL, with the vertex shader of the same name if there is one.
Effect readSingleShader(Collection& files, const std::string& path, const VpfxProfile& profile);

/// Shadertoy's JSON, with its buffers and its Common tab.
Effect readShadertoy(Collection& files, const std::string& path, const VpfxProfile& profile);

Effect readIsf(Collection& files, const std::string& path, const VpfxProfile& profile);

/// A `.glslp` preset, or one `.glsl` file. Its source is the scene with pixels that are `pixelSize` screen pixels wide.
Effect readLibretro(Collection& files, const std::string& path, int pixelSize);

/// `folder` is the pack's `shaders/`.
Effect readIris(Collection& files, const std::string& folder, const VpfxProfile& profile);

/// A post effect's JSON, in any of the game's formats.
Effect readMinecraft(Collection& files, const std::string& path, const VpfxProfile& profile);

Effect readCube(Collection& files, const std::string& path);

/// A colour table that changes nothing, to be graded in an image editor.
Effect neutralTable();

} // namespace vpfx::port
