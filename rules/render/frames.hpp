#pragma once

#include "core/render/frame.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// The frames that were rendered; none in a plain lint.
inline std::span<const Frame> framesOf(const Facts& facts) {
    return facts.rendering ? std::span<const Frame>(facts.rendering->frames) : std::span<const Frame>();
}

/// The name of one of a pass's shaders in the graph.
inline Place shaderPlace(const Pass& pass, Stage stage) {
    return pass.shader(stage).place;
}

} // namespace vpfx::rules
