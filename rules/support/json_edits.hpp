#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// A string value gets other text.
Edit setString(const Node& node, std::string_view text);

/// Adds `"key": value` where the format's order puts it, laid out like its neighbours.
Edit addMember(const Node& object, std::span<const FieldSpec> order, std::string_view key, std::string_view value);

/// Gives the manifest its `shadow_depth` mapping; nothing if it has one, or if `targets` is no object.
std::vector<Edit> addShadowMapping(const Node& manifest);

/// If the stretch has curly quotes or full-width signs, says so and offers plain ones.
bool adviseOnLookalikes(Finding& finding, const Place& stretch);

/// Offers the name that was likely meant. The fix is safe where only the case differs.
void suggestName(Finding& finding, const Node& node, const std::string& meant);

} // namespace vpfx::rules
