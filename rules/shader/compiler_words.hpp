#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Reports a compiler error in the author's terms, with the best advice that is known for it.
Finding& reportCompileError(const Facts& facts, Sink& out, const Shader& shader, const CompileError& error);

} // namespace vpfx::rules
