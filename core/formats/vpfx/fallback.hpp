#pragma once

// The mod's fallback back end, which hands a pack to the game's own renderer of post effects.

#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx {

/// The word in the id of the custom target read here that forces the fallback, or nothing.
std::string_view fallbackWord(const Pack& pack, const Input& input);
bool hasUpperCaseName(const Pass& pass);
/// Whether any of those does. A shader's blocks can too.
bool graphForcesFallback(const VpfxPack& pack);

/// Makes the pack's graph what the fallback draws.
void moveToFallback(VpfxPack& pack);

} // namespace vpfx
