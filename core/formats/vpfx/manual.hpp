#pragma once

#include "core/formats/vpfx/fields.hpp"
#include "core/profile/profile.hpp"

namespace vpfx {

// Markdown that also reads well in a terminal and in an editor's pop-up.

/// What `explain` says of a built-in name, one of GLSL's own, another host's or a key of the JSON files. Empty if it is
/// none of them.
std::string explainName(std::string_view name, const Profile& profile);

/// The whole of docs/reference.md and docs/format.md.
std::string builtinPage(const Profile& profile);
std::string formatPage();

} // namespace vpfx
