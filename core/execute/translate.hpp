#pragma once

#include "core/execute/program.hpp"
#include "core/render/plan.hpp"

namespace vpfx::execute {

enum class Notes { Without, With };

/// Throws CannotRun.
Program translate(const PlannedStage& stage, Sites& sites, std::size_t mostSize, Notes notes = Notes::Without);

} // namespace vpfx::execute
