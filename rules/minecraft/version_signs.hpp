#pragma once

#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

/// Something in a shader that is written as another version of the game wants it.
struct VersionSign {
    Origin origin;
    std::string message;
    std::string help;
    std::string_view word{};    ///< The compiler's errors in statements that have it come of this.
    bool isOfVersion = false;   ///< Any of its errors may come of this.
    std::string_view outcome{}; ///< In the game, if the shader is not simply refused.
    Severity severity = Severity::Error;
};

/// The most telling comes first.
std::vector<VersionSign> versionSignsIn(const Shader& shader, const minecraft::Game& game);

} // namespace vpfx::rules
