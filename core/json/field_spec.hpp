#pragma once

#include "core/json/json.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx {

/// A key that the game knows.
struct FieldSpec {
    std::string_view key;
    json::Type type;
    bool required;
    std::string_view typeCode; ///< What the loader says of a wrong type; empty if it never looks.
    std::string_view example;
    std::string_view description;
};

/// As a JSON Schema names it.
inline std::string_view schemaTypeOf(const FieldSpec& field) {
    constexpr auto names = std::to_array<std::string_view>({"null", "boolean", "number", "string", "array", "object"});
    return names.at(static_cast<std::size_t>(field.type));
}

/// As Markdown.
inline std::string describeField(const FieldSpec& field) {
    return fmt::format("`{}`: {}, {}\n\n{}\n\nFor example: `{}`\n", field.key, json::describe(field.type),
                       field.required ? "required" : "optional", field.description, field.example);
}

} // namespace vpfx
