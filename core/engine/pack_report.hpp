#pragma once

#include "core/engine/judge.hpp"

namespace vpfx {

/// The report that a user with this config sees.
PackReport makeReport(const RuleResults& results, const Facts& facts, const Config& config);

} // namespace vpfx
