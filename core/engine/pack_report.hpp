#pragma once

#include "core/engine/judge.hpp"

namespace vpfx {

/// The report that a user with these settings sees.
PackReport makeReport(const Judgement& judgement, const Facts& facts, const Settings& settings);

} // namespace vpfx
