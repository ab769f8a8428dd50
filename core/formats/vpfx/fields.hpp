#pragma once

#include "core/json/field_spec.hpp"

#include <span>
#include <string_view>

namespace vpfx {

/// The kinds of JSON object in a pack whose keys the game knows.
enum class Shape { Manifest, Capabilities, Texture, Metadata, Graph, Target, Pass, Input };

/// In the order in which the loader checks them.
std::span<const FieldSpec> fieldsOf(Shape shape);

} // namespace vpfx
