#pragma once

#include "core/archive/limits.hpp"

#include <map>
#include <optional>

namespace vpfx::port {

/// Macros whose state is known: each one's value, or `nullopt` if it is known not to be defined.
using KnownMacros = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Those that OpenGL gives a shader with this text: a desktop's, unless its `#version` is one of OpenGL ES.
KnownMacros macrosOfOpenGl(std::string_view text);
/// Those of WebGL 2, and Shadertoy's own.
KnownMacros macrosOfShadertoy();

/// Decides each `#if` that hangs on these macros alone, and leaves only the branch that is taken. Elsewhere their
/// values take their place, so the result needs none of them. Throws Failure.
std::string settle(std::string_view text, KnownMacros known, const Limits& limits);

/// Without the `#if`s that have nothing in any branch, and with one blank line for each run of them.
std::string withoutEmptyBranches(std::string text);

} // namespace vpfx::port
