#pragma once

#include "core/analysis/change.hpp"

namespace vpfx {

/// What fixing changed, as a patch that `git apply` and `patch -p1` take. `folder` goes in front of each name.
std::string unifiedDiff(const Change& change, std::string_view folder);

} // namespace vpfx
