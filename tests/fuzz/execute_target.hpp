#pragma once

#include "core/analysis/workspace.hpp"

namespace vpfx::test {

/// Writes a random program from the input's bytes, and runs it on the built-in device and on the scalar evaluator.
/// Throws std::logic_error if they differ, a value is marked as undefined, or an operation lacks its node.
void fuzzExecute(std::string_view input, Workspace& workspace);

} // namespace vpfx::test
