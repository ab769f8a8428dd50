#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/deep_result.hpp"

#include <functional>

namespace vpfx::execute {

/// The steps at which a varying's last digits decide the picture, on each size of screen among the shots: U121. Throws
/// OverBudget.
std::vector<Flaw> findStepFlaws(const Compiled& compiled, const std::vector<Shot>& shots,
                                const std::function<bool(std::size_t pass)>& isAsked);

} // namespace vpfx::execute
