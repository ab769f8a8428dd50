#pragma once

#include "core/hosts/minecraft_files.hpp"

namespace vpfx::port {

/// One of a resource pack's shaders, with its includes, as its game prepares it. Throws Failure.
ShaderText minecraftShaderAt(const std::string& path, Stage stage, const MinecraftFiles& pack, Collection& files);

/// Likewise, of our stand-in for one of the game's.
ShaderText gamesShaderFrom(const Entry& standIn, Stage stage, const MinecraftFiles& pack, const Limits& limits);

/// From 26.3 the game joins varyings by location. This gives each input of the fragment shader its output's name.
void joinByLocation(const ShaderText& vertex, ShaderText& fragment, const Limits& limits);

/// Our own code for a shader of any game's that only copies; nothing for another id. `sampler` is its input's, and
/// `hasBlock` says whether its values come in a block.
std::optional<ShaderText> gamesCopyingShader(const ResourceId& id, std::string_view sampler, bool hasBlock);

/// Whether this is one of the game's vertex shaders that only cover the screen.
bool isGamesPlainVertexShader(const ResourceId& id);

} // namespace vpfx::port
