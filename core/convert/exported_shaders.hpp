#pragma once

#include "core/convert/exported_graph.hpp"
#include "core/port/notes.hpp"

namespace vpfx::port {

/// Converts the shaders of the graph's passes, and names them there. `clockwise` is as in an ExportChoice. Throws
/// Failure.
ResourceFiles exportShaders(const Facts& pack, const ExportTarget& target, const std::set<std::size_t>& clockwise,
                            ExportedGraph& exported, Notes& notes);

} // namespace vpfx::port
