#pragma once

#include "core/text/source.hpp"

#include <string>
#include <vector>

namespace vpfx {

/// Where an offset lies in a JSON file, which may be half typed.
struct JsonSpot {
    bool isInObject = false;       ///< Directly, and not in a list.
    std::vector<std::string> path; ///< The keys down to that object.
    std::string key;               ///< Of the member that the offset is in.
    bool onKey = false;
    bool inString = false;
    Span word{}; ///< Inside the quotes, if there are any.
};

JsonSpot spotIn(const Source& file, std::size_t offset);

} // namespace vpfx
