#pragma once

#include "core/engine/selection.hpp"

namespace vpfx {

/// One fix for as many places of one mistake as can be mended together. If any of them has a safe fix, it is safe.
std::optional<LocatedFix> mergedFix(const ShownFinding& shown);

} // namespace vpfx
