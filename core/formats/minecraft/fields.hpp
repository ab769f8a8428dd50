#pragma once

#include "core/json/field_spec.hpp"

#include <array>
#include <span>

namespace vpfx::minecraft {

/// The kinds of JSON object in a resource pack whose keys are known here.
enum class Shape { Meta, PackSection, Overlay, Effect, Target, Pass, Input, Value };

std::span<const FieldSpec> fieldsOf(Shape shape);

/// What a value's `type` may be.
struct ValueType {
    std::string_view name;
    std::size_t numbers;
    bool isWhole;
    std::string_view glsl;
};

inline constexpr auto valueTypes = std::to_array<ValueType>({{"float", 1, false, "float"},
                                                             {"int", 1, true, "int"},
                                                             {"vec2", 2, false, "vec2"},
                                                             {"vec3", 3, false, "vec3"},
                                                             {"ivec3", 3, true, "ivec3"},
                                                             {"vec4", 4, false, "vec4"},
                                                             {"matrix4x4", 16, false, "mat4"}});

/// Null if there is none.
const ValueType* valueTypeNamed(std::string_view name);

} // namespace vpfx::minecraft
