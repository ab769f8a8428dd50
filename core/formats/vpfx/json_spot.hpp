#pragma once

#include "core/formats/vpfx/fields.hpp"

namespace vpfx {

/// Where an offset lies in `pack.json` or the graph, which may be half typed.
struct JsonSpot {
    std::optional<Shape> shape;    ///< Of the innermost object, if the game knows its keys.
    std::vector<std::string> path; ///< The keys down to that object.
    std::string key;               ///< Of the member that the offset is in.
    bool onKey = false;
    bool inString = false;
    Span word{}; ///< Inside the quotes, if there are any.
};

JsonSpot spotIn(const Source& file, std::size_t offset);

} // namespace vpfx
