#pragma once

#include "core/hosts/foreign_formats.hpp"

namespace vpfx::port {

inline constexpr std::string_view noLicenceAdvice =
    "no licence was found. Ask its author before you share the pack, and put the licence in pack.json";

/// What a file, a folder or a zip is, if it is a foreign effect. It throws nothing.
std::optional<ForeignFormat> formatAt(const fs::path& path);

/// Reads a foreign effect with its host's reader. `pixelSize` is for libretro's alone. Throws Failure.
Effect readEffect(const fs::path& path, std::optional<int> pixelSize, const VpfxProfile& profile, const Limits& limits);

} // namespace vpfx::port
