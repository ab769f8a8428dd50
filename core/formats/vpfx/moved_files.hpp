#pragma once

#include "core/formats/vpfx/json_edits.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx {

/// PackEditor's, for VPFX.
std::vector<Edit> followMoves(const VpfxPack& pack, const Limits& limits, const std::vector<Rename>& moves);

} // namespace vpfx
