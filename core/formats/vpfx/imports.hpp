#pragma once

#include "core/formats/vpfx/includes.hpp"
#include "core/profile/profile.hpp"

namespace vpfx {

/// Expands `#moj_import` in place, as the game does. What imported files bring with them is added to the expansion.
std::vector<ImportDirective> expandImports(Expansion& shader, const Source& root, IncludeExpander& includes);

} // namespace vpfx
