#pragma once

#include "core/render/plan.hpp"

namespace vpfx {

/// Works out what passes from one frame to another. The images come with the `framesBack` of their targets, and keep it
/// only if a pass can see an earlier frame in them. The passes and their bindings are told how they take part.
void followEarlierFrames(RenderPlan& plan);

} // namespace vpfx
