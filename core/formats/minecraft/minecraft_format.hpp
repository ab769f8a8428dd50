#pragma once

#include "core/pack/format.hpp"

namespace vpfx::minecraft {

/// Resource packs with Minecraft's own post effects: `pack.mcmeta`, and `assets/NAMESPACE/post_effect`.
const Format& resourcePackFormat();

} // namespace vpfx::minecraft
