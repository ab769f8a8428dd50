#pragma once

#include "core/glsl/dataflow.hpp"

namespace vpfx::glsl {

/// Whether an expression can run, and these parts of its value go on to a condition or to a colour that is stored.
/// Where that is unsure it says no: an output's alpha may not be seen, and an arm of `?:` may not be chosen. Throws
/// OutOfSteps or Cancelled.
bool matters(Dataflow& flow, const Node& expression, Parts parts);

inline bool matters(Dataflow& flow, const Node& expression) {
    return matters(flow, expression, allPartsOf(expression.type));
}

} // namespace vpfx::glsl
