#pragma once

#include "core/json/json.hpp"
#include "core/text/failure.hpp"
#include "core/text/suggest.hpp"

namespace vpfx::json {

// Config and scene files are the user's own instructions, so a fault in one is a Failure that names its line.

/// A TOML file as a JSON tree. Each span marks only the start of a line.
Node parseToml(const Source& file);

[[noreturn]] void refuse(const Node& node, std::string_view problem);
/// Refuses a key that is not one of `known`, naming the likely meant one.
[[noreturn]] void refuseKey(const Node& member, const std::vector<std::string_view>& known);
/// The node itself, if it has this type.
const Node& expect(const Node& node, Type type);

} // namespace vpfx::json
