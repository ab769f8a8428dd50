#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/text/escape.hpp"

namespace vpfx {

/// The empty place just before an offset, where an edit inserts text.
inline Place pointAt(const Source& file, std::size_t offset) {
    return {&file, Span{offset, offset}};
}

/// A quoted string of the manifest or the graph gets other text.
inline Edit setString(const Place& quoted, std::string_view text) {
    return {quoted, jsonString(text)};
}

} // namespace vpfx
