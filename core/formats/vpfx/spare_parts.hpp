#pragma once

#include "core/edit/pack_editor.hpp"
#include "core/formats/vpfx/vpfx_pack.hpp"

namespace vpfx {

/// As `PackEditor::takeOut`.
std::vector<Edit> takeOut(const VpfxPack& pack, const SpareParts& parts);

} // namespace vpfx
