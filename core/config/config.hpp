#pragma once

#include "core/engine/rule.hpp"
#include "core/engine/settings.hpp"

namespace vpfx {

/// Reads a vpfx-lint.toml, and changes what it names in `settings`. Throws Failure, naming the line.
Settings parseConfig(const Source& file, const Registry& registry, Settings settings = {});

} // namespace vpfx
