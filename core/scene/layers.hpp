#pragma once

#include "core/scene/overlay.hpp"
#include "core/text/source.hpp"

namespace vpfx {

const std::vector<std::pair<std::string_view, Layer>>& builtinLayers();
const Layer* builtinLayer(std::string_view name);

/// Reads a scene file. Throws Failure, naming the line.
Layer parseLayer(const Source& file);

} // namespace vpfx
