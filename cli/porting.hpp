#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/port/marked_gap.hpp"
#include "core/system/files.hpp"

namespace vpfx::cli {

// What `import` and `export` print alike.

/// For `verdictOn`.
inline constexpr std::string_view whereGapsAre = "listed above and ";

/// The first few, as text.
std::string errorsIn(PackReport report, const fs::path& folder);

/// A line for each. Those in code that is switched off come last.
std::string gapList(const std::vector<port::MarkedGap>& gaps, const fs::path& folder);

} // namespace vpfx::cli
