#pragma once

#include "tests/support/packs.hpp"

namespace vpfx::test {

/// A rule's good example, or its bad one. A fault that only a zip can have is left out.
Files examplePack(const Rule& rule, bool bad);

} // namespace vpfx::test
