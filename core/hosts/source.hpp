#pragma once

#include "core/hosts/formats.hpp"

namespace vpfx::port {

/// What a file, a folder or a zip is, if it is a foreign effect. It reads little, and throws nothing.
std::optional<Format> formatAt(const fs::path& path);

/// Reads a foreign effect with its host's reader. `pixelSize` is for libretro's alone. Throws Failure.
Effect readEffect(const fs::path& path, std::optional<int> pixelSize, const Profile& profile, const Limits& limits);

} // namespace vpfx::port
