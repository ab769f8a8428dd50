#pragma once

#include "core/edit/small_edits.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// If the stretch has curly quotes or full-width signs, says so and offers plain ones.
bool adviseOnLookalikes(Finding& finding, const Place& stretch);

/// Offers the name that was likely meant. The fix is safe where only the case differs.
void suggestName(Finding& finding, const Reference& name);

/// Marks a finding as the loader's refusal of the value at this place. How that is spelled is then no separate matter.
Finding& stopsAt(Finding& finding, const Place& value, LoadOrder when);
/// Likewise for a string, whose fault may be its quotes.
Finding& refuses(Finding& finding, const PlacedText& value, LoadOrder when);

} // namespace vpfx::rules
