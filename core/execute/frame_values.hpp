#pragma once

#include "core/execute/compiled.hpp"

namespace vpfx::execute {

// Which of the game's values a pass's shaders read.

/// `field` is one of a scene's SceneValues.
bool readsField(const Compiled& compiled, std::size_t pass, std::string_view field);
/// Whether any value that it reads is another in the second frame.
bool readsChange(const Compiled& compiled, std::size_t pass, const Uniforms& one, const Uniforms& other);

} // namespace vpfx::execute
