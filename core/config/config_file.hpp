#pragma once

#include "core/engine/config.hpp"
#include "core/engine/rule.hpp"

namespace vpfx {

/// Reads a vpfx-lint.toml, and changes what it names in `config`. Throws Failure, naming the line.
Config parseConfig(const Source& file, const Registry& registry, Config config = {});

} // namespace vpfx
