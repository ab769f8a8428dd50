#pragma once

#include "core/formats/minecraft/games.hpp"
#include "core/pack/graph.hpp"

#include <string>

namespace vpfx::minecraft {

/// The effect's JSON. Of each name in the graph only the text counts, and a texture is named by its id.
std::string effectText(const Graph& graph);

/// A `pack.mcmeta` that claims just this game.
std::string metaText(std::string_view description, const Game& game);

} // namespace vpfx::minecraft
