#pragma once

#include "cli/options.hpp"
#include "cli/preview/view.hpp"
#include "core/engine/facts.hpp"

namespace vpfx::preview {

/// The `render` command that writes the picture which a query asks for. It needs no file but the screenshot. Throws
/// Failure.
std::string renderLine(const Query& query, const Facts& facts, const std::string& path, const cli::Options& options);

} // namespace vpfx::preview
