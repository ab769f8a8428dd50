#pragma once

#include "core/edit/pack_editor.hpp"

namespace vpfx {

/// The edits that take out the passes and inputs which the settings' values switch off, and those samplers'
/// declarations. Where code that never runs still names such a sampler, a macro makes it stand for one that stays.
std::vector<Edit> editsToLeaveOut(const Facts& facts);

} // namespace vpfx
