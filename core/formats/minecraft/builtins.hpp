#pragma once

#include "core/formats/minecraft/games.hpp"

namespace vpfx::minecraft {

/// The members of `Globals`, and the game's targets.
std::vector<Builtin> builtinsOf(const Game& game);

} // namespace vpfx::minecraft
