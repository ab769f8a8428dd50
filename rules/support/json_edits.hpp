#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// If the stretch has curly quotes or full-width signs, says so and offers plain ones.
bool adviseOnLookalikes(Finding& finding, const Place& stretch);

/// Offers the name that was likely meant. The fix is safe where only the case differs.
void suggestName(Finding& finding, const Node& node, const std::string& meant);

} // namespace vpfx::rules
