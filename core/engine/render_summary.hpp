#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/engine/facts.hpp"
#include "core/render/frame.hpp"

namespace vpfx {

/// What the first frame cost, and what it may cost players.
RenderSummary summarise(const RenderResult& rendering, const Facts& facts);
/// Only what it may cost players. `work` has one for each of `estimatedScreens`.
RenderSummary summariseWork(const std::vector<FrameWork>& work, const Facts& facts);

} // namespace vpfx
