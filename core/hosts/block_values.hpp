#pragma once

#include "core/pack/graph.hpp"
#include "core/port/value.hpp"

#include <optional>
#include <span>

namespace vpfx::port {

/// Numbers that Minecraft's JSON gives a uniform. A matrix's are column by column.
struct TypedNumbers {
    glsl::Type type;
    std::vector<double> numbers;
};

/// A lone number fills a vector, and missing ones are 0.
Value valueOfNumbers(TypedNumbers given);

struct MemberValue {
    Value value;
    bool fits; ///< Whether each of its components got a number of its own kind. The others are 0.
};

/// What each of a block's members gets of a pass's values. The members must be numbers, vectors, matrices, or lists of
/// those with a length.
std::vector<MemberValue> fillBlock(std::span<const glsl::Type> members, const ValueBlock* values);

} // namespace vpfx::port
