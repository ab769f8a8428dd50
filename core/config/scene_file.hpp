#pragma once

#include "core/scene/overlay.hpp"
#include "core/text/source.hpp"

namespace vpfx {

/// Reads a scene file. Throws Failure, naming the line.
Layer parseLayer(const Source& file);

} // namespace vpfx
