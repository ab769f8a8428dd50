#pragma once

#include "core/port/effect.hpp"

namespace vpfx::port {

// A host gives a parameter a range, and a setting needs a list.

/// A few values from the lowest to the highest: close together near `value`, which is among them, and further apart
/// away from it. `step` is 0 if any value will do.
Parameter::Component rangeAround(double value, double lowest, double highest, double step = 0);

/// Takes out a value, not the present one, at which the effect goes wrong, and all that lie beyond it. Where that would
/// leave no other value on its side, `mayApproach` puts in the one half way to it.
void dropChoice(Parameter::Component& component, double choice, bool mayApproach);

} // namespace vpfx::port
