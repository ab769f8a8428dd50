#pragma once

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/glsl/type.hpp"

namespace vpfx::port {

/// `vec2`, or `vec2[3]`. Unknown for a name that is none.
glsl::Type typeCalled(std::string_view name);

/// An expression as another scalar or vector type. Missing components are 0 and a last one 1, as OpenGL fills them in.
std::string converted(const std::string& text, const glsl::Type& from, const glsl::Type& to);

/// Each component, or a matrix's diagonal, is 0 or 1. Empty for a type that has no such value.
std::string filledWith(bool one, const glsl::Type& type);

/// `vec2 name[3]`.
std::string declarationText(const glsl::Type& type, std::string_view name);

/// A `main` of these lines.
std::string mainWith(const std::vector<std::string>& lines);

/// Whether Vulkan's GLSL or the mod's prelude has taken this name.
bool isTakenName(std::string_view name, const VpfxProfile& profile);

/// `myFogColor` for `fogColor`.
std::string ownNameFor(std::string_view name);

/// The name itself, unless that is taken.
std::string freeNameFor(std::string_view name, const VpfxProfile& profile);

} // namespace vpfx::port
