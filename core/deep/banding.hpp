#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/surface.hpp"
#include "core/render/deep_result.hpp"
#include "core/render/requests.hpp"

namespace vpfx::execute {

// What it costs the picture that targets have only 8 bits: U114. Both throw OverBudget.

/// The share of the screen that rounding moves plainly.
double shareBanded(const Compiled& compiled, const Shot& shot, Sample sample);
inline constexpr double mostShareBanded = 0.02;

/// For a scene in which that is too much: the store that loses most.
std::optional<Flaw> blameBanding(const Compiled& compiled, const Shot& shot, Sample sample);

} // namespace vpfx::execute
