#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

inline constexpr std::string_view upToDriver =
    "the player's OpenGL driver decides: some take it, and with others the pass fails";

/// Whether an OpenGL driver may well compile what our compiler refuses here.
bool someDriversAccept(const Shader& shader, const CompileError& error, const Profile& game);

} // namespace vpfx::rules
