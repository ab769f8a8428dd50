#pragma once

#include "core/assist/completion.hpp"

namespace vpfx::assist {

/// The cookbook's idioms that can stand at the cursor, which begins a line of a shader. They use the shader's own names
/// for its place on the screen, its colour and its samplers, where it has any.
std::vector<Suggestion> snippetsAt(const Cursor& cursor);

} // namespace vpfx::assist
