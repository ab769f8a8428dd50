#pragma once

#include "core/glsl/unit.hpp"

namespace vpfx::rules {

// What can be said of the flow of a shader from its text alone. Where these are unsure they say no.

/// Whether `main` can come to it, and no constant condition rules it out.
bool canRun(const glsl::Node& node);
/// Whether every pixel comes to it.
bool alwaysRuns(const glsl::Node& node);
/// Whether the value goes on to a condition, a function's result or a colour, with nothing to overwrite it.
bool matters(const glsl::Node& expression);

/// The loop or the switch that a `break` ends; for `loopsOnly`, the innermost loop.
const glsl::Node* enclosingLoop(const glsl::Node& node, bool loopsOnly = true);
/// The expression or statement that changes the variable at this use of its name.
const glsl::Node& changeAt(const glsl::Node& name);
/// The argument of each call that can run, for a parameter.
std::vector<const glsl::Node*> argumentsFor(const glsl::Symbol& parameter);
/// Where a variable's value comes from at this use, if it is one place: its initialiser, or an assignment such as `=`
/// or `*=`.
const glsl::Node* definitionAt(const glsl::Node& name);
/// A value that is the same in all components.
std::optional<double> uniformValue(const glsl::Node& node);

} // namespace vpfx::rules
