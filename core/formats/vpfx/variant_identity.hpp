#pragma once

#include "core/engine/config.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx {

/// `<pack_id>_<name>`. Throws Failure if that is too long for the game.
std::string idOf(const Variant& variant, const Pack& pack);

/// The edits that give a pack the variant's id, name and namespaces. The pack must load.
std::vector<Edit> identityOf(const Variant& variant, const VpfxPack& pack);

} // namespace vpfx
