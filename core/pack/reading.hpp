#pragma once

#include <string>

namespace vpfx {

struct Profile;

/// One way in which a pack is judged: one of its effects, in one version of the game.
struct Reading {
    const Profile* game = nullptr;
    std::string effect{};      ///< Its id. Empty where a pack is one effect, or where this game finds none.
    bool isFirstOfGame = true; ///< What concerns all of that game's effects is judged with this one.
    bool hasPasses = true;     ///< False for an effect that this game never runs, and that is not checked.
};

/// What the user has narrowed a pack's readings down to. An empty part narrows nothing.
struct ReadingChoice {
    std::string game{};
    std::string effect{};
    bool wantsOneEffect = false; ///< To draw it. If the game can run several, `effect` must say which.
    std::string firstEffect{};   ///< It comes first if the pack has it, and the others are still judged.
};

} // namespace vpfx
