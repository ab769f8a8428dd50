#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

/// The edits that write the chosen values into a pack's shaders, and into the graph of each of its readings. For a
/// variant they also give it an id, a name and namespaces of its own, so that players can keep it beside the pack. The
/// pack must load.
std::vector<Edit> editsToShip(const Facts& facts, const Choices& choices, const std::optional<Variant>& variant);

/// Where the config file's variants name a setting or a target. Throws Failure if one spells it in a way that is not
/// found.
std::vector<Span> keysNaming(const Config& config, std::string_view name);

} // namespace vpfx
