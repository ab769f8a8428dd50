#pragma once

#include "core/hosts/resource_pack.hpp"

namespace vpfx::port {

/// One of a resource pack's shaders, with its includes, as its game prepares it. Throws Failure.
ShaderText minecraftShaderAt(const std::string& path, Stage stage, const ResourcePack& pack, Collection& files);

/// From 26.3 the game joins varyings by location. This gives each input of the fragment shader its output's name.
void joinByLocation(const ShaderText& vertex, ShaderText& fragment, const Limits& limits);

/// Our own code for one of the game's fragment shaders; nothing if there is none. `sampler` is its input's, and
/// `hasBlock` says whether its values come in a block.
std::optional<ShaderText> gamesFragmentShader(const GameId& id, std::string_view sampler, bool hasBlock);

/// Whether this is one of the game's vertex shaders that only cover the screen.
bool isGamesPlainVertexShader(const GameId& id);

} // namespace vpfx::port
