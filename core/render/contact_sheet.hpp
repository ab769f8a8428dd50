#pragma once

#include "core/render/frame.hpp"

namespace vpfx {

/// Before and after of each frame, side by side. Where there are several, each has its scene's name over it.
Image contactSheet(const std::vector<Frame>& frames);

} // namespace vpfx
