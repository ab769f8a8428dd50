#pragma once

#include "core/edit/pack_editor.hpp"
#include "core/formats/minecraft/resource_pack.hpp"

namespace vpfx::minecraft {

const PackEditor& resourcePackEditor();

/// Nothing where the effect is too broken for it.
std::vector<Edit> declareTarget(const ResourcePack& pack, std::string_view id);

} // namespace vpfx::minecraft
