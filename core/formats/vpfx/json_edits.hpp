#pragma once

#include "core/edit/small_edits.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"
#include "core/json/edits.hpp"

#include <set>

namespace vpfx {

/// Gives the manifest its `shadow_depth` mapping; nothing if it has one, or if `targets` is no object.
std::vector<Edit> addShadowMapping(const json::Node& manifest);

/// The edits that switch these capabilities on.
std::vector<Edit> needCapabilities(const VpfxPack& pack, const std::set<std::string>& capabilities);

} // namespace vpfx
