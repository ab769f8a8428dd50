#pragma once

#include "core/deep/survey_cache.hpp"
#include "core/execute/compiled.hpp"
#include "core/render/deep_result.hpp"
#include "core/render/requests.hpp"

#include <functional>

namespace vpfx::execute {

/// `--deep`: surveys each scene, confirms each suspect exactly, and asks about the values that are defined.
/// `progress` is given rising shares below 1, by one thread at a time.
DeepResult explore(const Compiled& compiled, const DeepRequest& wanted, SurveyCache& memory,
                   const std::function<void(double)>& progress);

} // namespace vpfx::execute
