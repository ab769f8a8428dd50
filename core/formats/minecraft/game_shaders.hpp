#pragma once

// Our own code for the shaders that the game lends a post effect. Each has the inputs, blocks and varyings of the
// game's.

#include "core/formats/minecraft/games.hpp"
#include "core/formats/minecraft/resource_id.hpp"

#include <optional>

namespace vpfx::minecraft {

struct GameShader {
    std::string text;
    bool mayHaveMore = false; ///< The game's may have more varyings and blocks than this.
};

/// Nothing if this game has none of that id, or one that is not known here.
std::optional<GameShader> gamesShader(const Game& game, const ResourceId& id, Stage stage);
/// The ids of all that are known.
std::vector<std::string> gamesShaderIds(const Game& game, Stage stage);
/// Whether any game that is known has it.
bool isShaderOfSomeGame(const ResourceId& id, Stage stage);

/// Whether it may be one of the game's many core shaders, which are not known here. A near miss of a known one is not.
bool mayBeCoreShader(const Game& game, const ResourceId& id, Stage stage);

inline constexpr std::string_view blurStepName = "sampleStep";
/// For a fragment shader that takes that, at location 1, from the oldest games' `post/blur.vsh`.
std::string blurStepShaderText();

// For what the game does with an effect's result.
std::string copyingShaderText();
/// It lays `OutlineSampler` over `InSampler`.
std::string outlineShaderText();

} // namespace vpfx::minecraft
