#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/shot.hpp"

namespace vpfx::execute {

// What it costs the picture that targets have only 8 bits: U114. Both throw OverBudget.

/// Roughly, the share of the screen that rounding moves plainly.
double guessShareBanded(const Compiled& compiled, const Shot& shot);

/// For a scene of which that guess was made: the store that loses most, if too much of the screen really moves.
std::optional<Flaw> findBanding(const Compiled& compiled, const Shot& shot, double guess);

} // namespace vpfx::execute
