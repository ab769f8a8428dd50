#pragma once

#include "core/text/source.hpp"

#include <map>

namespace vpfx {

/// Text that is read in place of a stretch of a file, which itself stays as it is.
struct Substitution {
    Span span;
    std::string text;
};
/// Those of each file are in order.
using Substitutions = std::map<const Source*, std::vector<Substitution>>;

} // namespace vpfx
