#pragma once

#include "core/port/effect.hpp"

namespace vpfx::port {

/// An effect with buffers that last sets them up in its frame 0, and the game's frames count from long before. So such
/// an effect counts its own, in one kept pixel.
///
/// Adds the pass that counts, which must be the first. Gives what the other passes need for the host's `int` of this
/// name.
EffectPass addFrameCounter(Effect& effect, const std::string& name, EffectPass common);

} // namespace vpfx::port
