#pragma once

#include "core/pack/format.hpp"

namespace vpfx {

/// Packs for the VPFX mod: `pack.json`, a graph of passes, and `shaders/`.
const Format& vpfxFormat();

} // namespace vpfx
