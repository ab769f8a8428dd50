#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/pack/pack.hpp"

#include <set>

namespace vpfx {

// New text is laid out like its neighbours, with the file's own line ends.

/// The empty place just before an offset, where an edit inserts text.
inline Place pointAt(const Source& file, std::size_t offset) {
    return {&file, Span{offset, offset}};
}

/// A string value gets other text.
Edit setString(const json::Node& node, std::string_view text);

/// Adds `"key": value` where the format's order puts it.
Edit addMember(const json::Node& object, std::span<const FieldSpec> order, std::string_view key,
               std::string_view value);

/// Adds values at the end of a list. Each may have several lines, which end in LF and are indented from its first.
Edit addElements(const json::Node& list, const std::vector<std::string>& values);

/// Gives the manifest its `shadow_depth` mapping; nothing if it has one, or if `targets` is no object.
std::vector<Edit> addShadowMapping(const json::Node& manifest);

/// The edits that switch these capabilities on.
std::vector<Edit> needCapabilities(const Pack& pack, const std::set<std::string>& capabilities);

} // namespace vpfx
