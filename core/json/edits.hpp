#pragma once

#include "core/engine/diagnostic.hpp"
#include "core/json/field_spec.hpp"

#include <set>
#include <span>

namespace vpfx {

// New text is laid out like its neighbours, with the file's own line ends.

/// Adds `"key": value` where the format's order puts it.
Edit addMember(const json::Node& object, std::span<const FieldSpec> order, std::string_view key,
               std::string_view value);

/// Adds values at the end of a list, or members at the end of an object. Each may have several lines, which end in LF
/// and are indented from its first.
Edit addElements(const json::Node& list, const std::vector<std::string>& values);

/// Likewise, just before one of its elements.
Edit addElementsBefore(const json::Node& element, const std::vector<std::string>& values);

/// Takes these members or elements out of what holds them, with their commas.
std::vector<Edit> removeChildren(const json::Node& parent, const std::set<const json::Node*>& children);

} // namespace vpfx
