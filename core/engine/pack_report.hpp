#pragma once

#include "core/engine/judge.hpp"

namespace vpfx {

/// The report that a user with these settings sees.
PackReport makeReport(const Judgement& judgement, const Facts& facts, const Settings& settings);

/// Lints files held in memory, from start to end.
PackReport lint(Archive files, const Settings& settings, const Registry& registry, CompileService& compiler);

} // namespace vpfx
