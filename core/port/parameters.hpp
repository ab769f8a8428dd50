#pragma once

#include "core/port/effect.hpp"

namespace vpfx::port {

inline constexpr std::string_view settingsFile = "shaders/settings.glsl";

/// The names that a parameter's lines declare. The last is the one that shaders use.
std::vector<std::string> namesOf(const Parameter& parameter, const VpfxProfile& profile);

/// The constants, marked as settings.
std::string settingLines(const Parameter& parameter, const VpfxProfile& profile);

} // namespace vpfx::port
