#pragma once

#include "core/execute/compiled.hpp"
#include "core/render/deep_result.hpp"
#include "core/render/requests.hpp"

#include <functional>

namespace vpfx::execute {

struct FoundFlaws {
    std::vector<Flaw> flaws;
    std::vector<Site> unseenHashes;
};

/// Lists the questions about each pass, and asks each in one scene after another until it is answered. Throws
/// OverBudget.
FoundFlaws findFlaws(const Compiled& compiled, const std::vector<Shot>& shots, bool thinsSmallTargets,
                     const std::function<bool(std::size_t pass)>& isAsked);

} // namespace vpfx::execute
