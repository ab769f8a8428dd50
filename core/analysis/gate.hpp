#pragma once

#include "core/analysis/analysis.hpp"

namespace vpfx {

// What stands between a pack and the game, or a GPU. No config, flag or comment changes any of it.

/// The findings with which the game cannot load, activate or compile a pack, or would freeze. `judgement` is the
/// analysis's own, or that of one of its editions.
std::vector<Diagnostic> obstaclesIn(const RuleResults& results, const Analysis& analysis);

/// Such as "U108 at shaders/glow.fsh:7 (this loop does not end: nothing leaves it)".
std::string named(const Diagnostic& found);

/// Which passes were not run, and why, so that a loop in them may have been missed. Empty if all were.
std::string whatWasNotRun(const Facts& facts);

/// Why the pack may not be drawn on such a device, and what to do; empty if it may.
std::string whyNotDrawn(const Analysis& analysis, DeviceKind device);

} // namespace vpfx
