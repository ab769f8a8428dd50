#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/surface.hpp"
#include "core/render/deep_result.hpp"

namespace vpfx::execute {

// How a pack lets go of its earlier frames. All of these throw OverBudget.

/// U118's terms: after so many frames, starts from black and from white leave more than that share of the screen more
/// than so many levels apart.
inline constexpr std::uint32_t framesToForget = 600;
inline constexpr int mostLevelsRemembered = 16;
inline constexpr double mostShareRemembered = 0.02;

/// The flaw as a sample shows it, if it shows on any of the screen.
std::optional<Flaw> suspectNeverForgetting(const Compiled& compiled, const Shot& shot, Sample sample);
/// What moves from frame to frame stands still in a sample. So this draws every pixel, of a smaller screen, and gives
/// the flaw its share there. That screen is at most `widest` pixels wide.
bool confirmNeverForgetting(const Compiled& compiled, const Shot& shot, double widest, Flaw& flaw);
inline constexpr double widestToConfirm = 214;
inline constexpr double narrowestToConfirm = 64;

/// For each image that keeps a share of itself in each frame, however long that frame is.
std::vector<Flaw> findFixedFades(const Compiled& compiled);

} // namespace vpfx::execute
