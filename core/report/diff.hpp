#pragma once

#include "core/analysis/fixer.hpp"

namespace vpfx {

/// What fixing changed, as a patch that `git apply` and `patch -p1` take. `folder` goes in front of each name.
std::string unifiedDiff(const Archive& before, const FixOutcome& after, std::string_view folder);

} // namespace vpfx
