#pragma once

#include "core/json/json.hpp"

#include <span>
#include <string_view>

namespace vpfx {

/// The kinds of JSON object in a pack whose keys the game knows.
enum class Shape { Manifest, Capabilities, Texture, Metadata, Graph, Target, Pass, Input };

struct FieldSpec {
    std::string_view key;
    json::Type type;
    bool required;
    std::string_view typeCode; ///< What the loader says of a wrong type; empty if it never looks.
    std::string_view example;
    std::string_view description;
};

/// In the order in which the loader checks them.
std::span<const FieldSpec> fieldsOf(Shape shape);

} // namespace vpfx
