#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Reports a mistake of which the compiler names only a side effect, or which it reports many times over. Null for any
/// other error.
Finding* reportHiddenCause(Sink& out, const Shader& shader, const CompileError& error);

} // namespace vpfx::rules
