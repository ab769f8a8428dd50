#pragma once

#include <cstdint>

namespace vpfx {

/// A node of a shader's tree, by its place among the unit's nodes. Unlike a pointer, it can go to a worker and back.
using NodeIndex = std::uint32_t;
/// For what the author did not write, such as the prelude's code.
inline constexpr NodeIndex noNode = ~NodeIndex{0};

} // namespace vpfx
