#pragma once

// What is said of GLSL's own words, in every format.

#include "core/assist/completion.hpp"

#include <utility>

namespace vpfx::assist {

/// Markdown about one of GLSL's functions or variables; empty for any other name.
std::string describeStandardName(std::string_view name);

/// A directive's name, and a sentence about it.
using DirectiveWords = std::pair<std::string_view, std::string_view>;
/// A format's own, and then those that are the same everywhere.
std::vector<Suggestion> directivesWith(std::vector<DirectiveWords> own);

} // namespace vpfx::assist
