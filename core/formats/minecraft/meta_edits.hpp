#pragma once

#include "core/archive/archive.hpp"
#include "core/formats/minecraft/games.hpp"

namespace vpfx::minecraft {

// Changes of `pack.mcmeta`, which must be one that the game lists. All else in the file stays as it is.

/// Lets the pack claim this game too, and so all that lie between.
void claimGame(Archive& files, const Game& game, const Limits& limits);

/// It hides all other overlays, from this game to the last that the pack claims.
void addOverlay(Archive& files, std::string_view folder, const Game& game, const Limits& limits);

} // namespace vpfx::minecraft
