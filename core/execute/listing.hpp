#pragma once

#include "core/execute/program.hpp"

#include <functional>

namespace vpfx::execute {

/// A program as text, one operation a line. `describe` gives the words for the site of one that can make a fault.
std::string listingOf(const Program& program, const std::function<std::string(SiteNumber)>& describe);

} // namespace vpfx::execute
