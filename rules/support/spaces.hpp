#pragma once

#include "core/glsl/inference.hpp"

namespace vpfx::rules {

enum class Space {
    View,
    Relative, ///< Along the world's axes, from the camera. A direction in the world is one too.
    World,
    WorldAxes, ///< One of those two.
    Clip,
    ShadowView,
    ShadowClip,
};

/// The space that a vector is in; or for a matrix, the space that it leads to.
struct SpaceOfValue {
    Space space;
    std::optional<Space> from{}; ///< For a matrix: the space that it takes.
    std::string axes = "xyz";    ///< Which of its components a vector has.
    bool isCamera = false;

    bool operator==(const SpaceOfValue&) const = default;
};

using Spaces = glsl::Inference<SpaceOfValue>;

/// The rule for `Spaces`.
std::optional<SpaceOfValue> placeOfValue(const glsl::Node& node, Spaces& known);

/// `+`, `-`, `*` or `/`, for an operator with or without `=`; else empty.
std::string_view arithmeticSignOf(const glsl::Node& node);
bool hasWorldAxes(Space space);

} // namespace vpfx::rules
