#pragma once

#include "core/deep/survey_memory.hpp"
#include "core/execute/compiled.hpp"
#include "core/render/exploration.hpp"
#include "core/render/requests.hpp"

#include <functional>

namespace vpfx::execute {

/// `--deep`: surveys each scene, confirms each suspect exactly, and asks about the values that are defined.
/// `progress` is given rising shares below 1, by one thread at a time.
Exploration explore(const Compiled& compiled, const Exploring& wanted, SurveyMemory& memory,
                    const std::function<void(double)>& progress);

} // namespace vpfx::execute
