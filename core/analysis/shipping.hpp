#pragma once

#include "core/analysis/workspace.hpp"

namespace vpfx {

/// `<pack_id>-<version>.zip`, which is one plain file name whatever the version holds.
std::string zipNameOf(const Pack& pack);

/// The pack with its choices written in, as the game will get it.
AnalysisPointer asShipped(Workspace& workspace, const AnalysisPointer& analysis, const std::optional<Variant>& variant);

} // namespace vpfx
