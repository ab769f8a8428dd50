#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

/// Adds a last pass, which takes what the screen got before. `fragment` must have been read; if it is blank, it is
/// given some text. Nothing if the pack's JSON is too broken, the game could not find the file, or the passes so far
/// leave parts of the scene showing, which a target would lose.
std::optional<Fix> addPassFor(const PackText& text, const Shader& fragment);

/// Likewise, with a new file for its shader.
std::optional<Fix> addNewPass(const PackText& text);

} // namespace vpfx
