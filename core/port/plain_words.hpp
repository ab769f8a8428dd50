#pragma once

#include "core/archive/limits.hpp"

#include <string>

namespace vpfx::port {

/// Writes out the macros with which a shader suits several kinds of GLSL (`COMPAT_VARYING`, a second name for a
/// sampler), and drops what only OpenGL ES heeds, so that each declaration and each read shows in its own words.
/// Throws Failure past a limit.
std::string inPlainWords(std::string text, const Limits& limits);

/// Gives a name to each part of a host's lists and structs that the text uses, such as `gl_TexCoord[0]`.
std::string withoutHostLists(std::string_view text);

} // namespace vpfx::port
