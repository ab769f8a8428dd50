#pragma once

#include "core/edit/json_edits.hpp"

namespace vpfx {

/// The edits with which the manifest, the graph and the includes still find these files and folders once they have
/// moved. A reference that could not name the new place stays as it is.
std::vector<Edit> followMoves(const Pack& pack, const Limits& limits, const std::vector<Rename>& moves);

} // namespace vpfx
