#pragma once

#include "core/execute/program.hpp"

namespace vpfx::execute {

/// Drops the operations that change no result and no tag. Its registers must not have been shared out yet.
void simplify(Program& program);

} // namespace vpfx::execute
