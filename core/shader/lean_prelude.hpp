#pragma once

#include "core/profile/profile.hpp"

namespace vpfx {

/// A prepared shader without those of the prelude's macros and functions that it never names, which are most of the
/// compiler's work on a short one. Every line keeps its number. If this text compiles, the whole one does, to the same
/// SPIR-V. Nothing where that would not be certain.
std::optional<std::string> withLeanPrelude(std::string_view text, const Profile& profile);

} // namespace vpfx
