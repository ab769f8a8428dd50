#pragma once

#include "core/glsl/node_index.hpp"

#include <compare>

namespace vpfx {

/// A node of one of a pack's shaders (an operation, a declaration or a statement), in a form that can go to a worker
/// and back.
struct Site {
    std::uint32_t shader = 0; ///< Twice the first pass that uses it, plus 1 for a fragment shader.
    NodeIndex node = noNode;

    auto operator<=>(const Site&) const = default; // NOLINT(modernize-use-nullptr)
};

/// Why the device does not run a shader.
struct Unsupported {
    enum Kind {
        Operation,
        OddNumbers, ///< Of other than 32 bits.
        TooLarge,   ///< Past `program-size`.
        NoSites,    ///< It can be drawn, but its faults would have no place.
    };
    Kind kind = Operation;
    Site site;
};

} // namespace vpfx
