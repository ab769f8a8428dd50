#pragma once

#include "core/archive/archive.hpp"
#include "core/engine/diagnostic.hpp"

namespace vpfx::test {

/// Runs one of the targets `json`, `includes`, `compile_log`, `glsl`, `execute`, `pack` and `import`. Throws if a
/// promise is broken.
void fuzz(std::string_view target, std::string_view input);

/// Throws unless each place is inside its file, and each finding is printable and says what to do.
void checkReport(const PackReport& report, const Archive& files);

} // namespace vpfx::test
