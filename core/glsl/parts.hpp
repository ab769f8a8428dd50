#pragma once

#include "core/glsl/tree.hpp"

namespace vpfx::glsl {

/// A bit for each component of a vector, column of a matrix, element of an array or member of a struct. All those past
/// the 63rd share the last bit.
using Parts = std::uint64_t;

Parts allPartsOf(const Type& type);
Parts partNumber(std::size_t index);

/// The parts of its first child that a Field or an Index picks; nothing if that depends on a variable.
std::optional<Parts> partsPickedBy(const Node& selector);

/// What one use of a variable's name touches.
struct Touched {
    Parts parts;
    bool wholly; ///< False for `a[i]` or `s.colour.r`, which may leave some of those parts alone.
};

Touched touchedAt(const Node& name);

} // namespace vpfx::glsl
