#pragma once

#include "core/analysis/workspace.hpp"

namespace vpfx {

/// Whether the settings' values switch off any input.
bool hasSwitchedOffParts(const Facts& facts);

/// Whether those parts of one reading can go without harm to the others: no other effect needs the samplers that would
/// lose their declarations, and no other game has other shaders for this one.
bool canLeaveOutAlone(const Facts& facts, const Analysis& pack);

/// The pack's files without what its settings' values cut off from the screen: passes, inputs, targets and textures,
/// the files that only those need, and the marks of the settings that can then no longer be changed. The values must be
/// the written ones, and the pack must load.
Archive withoutSwitchedOffParts(const Facts& facts, Workspace& workspace, const Cancel& cancel);

} // namespace vpfx
