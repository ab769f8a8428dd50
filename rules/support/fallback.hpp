#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

// What forces a VPFX pack onto the mod's fallback back end, and what that costs it.

/// The first thing that forces the pack onto the fallback back end.
std::optional<Place> whatForcesFallback(const Facts& facts);
/// A sentence on what the fallback would spoil in this pack; empty if nothing but the sampling.
std::string fallbackHazards(const Facts& facts);

} // namespace vpfx::rules
