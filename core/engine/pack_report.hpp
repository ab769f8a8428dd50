#pragma once

#include "core/engine/judge.hpp"
#include "core/engine/selection.hpp"

namespace vpfx {

/// The report that a user with this config sees.
PackReport makeReport(const RuleResults& results, const Facts& facts, const Config& config,
                      const FindingFilter& isWanted = {});

} // namespace vpfx
