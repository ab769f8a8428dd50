#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// A string value gets other text.
Change setString(const Node& node, std::string_view text);

/// Adds `"key": value` where the format's order puts it, laid out like its neighbours.
Change addMember(const Node& object, std::span<const FieldSpec> order, std::string_view key, std::string_view value);

/// Gives the manifest its `shadow_depth` mapping; nothing if it has one, or if `targets` is no object.
std::vector<Change> addShadowMapping(const Node& manifest);

/// If the stretch has curly quotes, says so and offers straight ones.
bool adviseOnCurlyQuotes(Finding& finding, const Place& stretch);

/// Offers the name that was likely meant. The fix is safe where only the case differs.
void suggestName(Finding& finding, const Node& node, const std::string& meant);

} // namespace vpfx::rules
