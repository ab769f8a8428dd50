#pragma once

#include "core/formats/minecraft/games.hpp"

namespace vpfx::minecraft {

/// The game's own includes, with our text for those that a post effect has a use for.
std::vector<GameImport> includesOf(const Game& game);

/// By its path in the game's namespace; null if this game has none.
const GameImport* gamesInclude(const Game& game, std::string_view path);

} // namespace vpfx::minecraft
