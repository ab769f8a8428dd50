#pragma once

#include "core/edit/pack_editor.hpp"

namespace vpfx {

const PackEditor& vpfxEditor();

} // namespace vpfx
