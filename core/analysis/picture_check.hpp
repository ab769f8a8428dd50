#pragma once

#include "core/analysis/workspace.hpp"

namespace vpfx {

/// Draws a pack and what was made of it in one scene, at a small and odd size, on the built-in device. Gives the
/// share of the screen in which they differ, which is 0 if that is no more than rounding explains. Nothing if either
/// cannot be drawn. Throws Cancelled.
std::optional<double> shareThatDiffers(const Facts& original, const Facts& made, const Layer& scene,
                                       const Limits& limits, Workspace& workspace, const Cancel& cancel);

} // namespace vpfx
