#pragma once

// The text that a new pass starts from.

#include "core/formats/minecraft/games.hpp"

namespace vpfx::minecraft {

/// It shows `InSampler` as it is, in any game.
std::string starterFragmentShader(const Game& game);

/// As JSON: a pass of the shader from the screen into the target, and one that copies that back. The game does not let
/// one pass do both.
std::vector<std::string> passesThrough(const Game& game, std::string_view fragment, std::string_view target);

} // namespace vpfx::minecraft
