#pragma once

#include "core/engine/rule.hpp"

namespace vpfx::rules {

/// Every rule that vpfx-lint ships.
const Registry& builtinRules();

} // namespace vpfx::rules
