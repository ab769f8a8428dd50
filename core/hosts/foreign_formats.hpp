#pragma once

#include "core/hosts/collection.hpp"

namespace vpfx::port {

enum class ForeignFormat {
    Shadertoy,
    ShadertoyJson,
    OldGlsl,
    Isf,
    LibretroPreset,
    LibretroShader,
    Iris,
    Minecraft,
    Cube
};

/// "an ISF filter".
std::string_view describe(ForeignFormat format);

/// By its name, and failing that by its text. Nothing if it is no effect that can be imported.
std::optional<ForeignFormat> formatOf(std::string_view name, std::string_view text);

/// The comment that holds an ISF file's JSON.
std::optional<Span> isfHeaderIn(std::string_view text);
bool isLibretroShader(std::string_view text);

/// Where a program such as `composite2` comes in Iris's chain; nothing for any other name.
std::optional<int> placeInIrisChain(std::string_view program);
/// The folder that holds an Iris pack's programs and `shaders.properties`.
std::optional<std::string> irisFolderIn(const Collection& files);

/// The shaders and the JSON files of a resource pack.
std::vector<std::string> minecraftFilesIn(const Collection& files);

/// The file beside a fragment shader that has its name, and a vertex shader's extension.
std::optional<std::string> vertexShaderBeside(const Collection& files, const std::string& fragment);

} // namespace vpfx::port
