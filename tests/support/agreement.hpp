#pragma once

#include "core/analysis/analysis.hpp"

namespace vpfx::test {

/// Where our reading of a pack's compiled shaders differs from glslang's: a syntax error, a name that we cannot
/// resolve, a type error, or a global that reflection finds and we do not.
std::vector<std::string> disagreements(const Analysis& analysis);

} // namespace vpfx::test
