#pragma once

#include "core/formats/vpfx/json_edits.hpp"

namespace vpfx {

/// What makes a target `persistent`, in place of `history` or `ping_pong`.
std::vector<Edit> makePersistent(const VpfxPack& pack, const Target& target);

/// The first pass that reads a target, if no pass has written it by then and a later one does, or that pass itself.
const Pass* earlyReaderOf(const Graph& graph, const Target& target);

/// Lets such a pass read the last frame: the target becomes persistent, and gets a keeping pass. A pass that writes the
/// target too is given a copy to read. Nothing if there is no such pass, or if the graph is too broken.
std::optional<Fix> addKeepingPass(const VpfxPack& pack, const Target& target);

} // namespace vpfx
