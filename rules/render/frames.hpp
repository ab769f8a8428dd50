#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// The frames that were rendered; none in a plain lint.
inline std::span<const Frame> framesOf(const Facts& facts) {
    return facts.rendering ? std::span<const Frame>(facts.rendering->frames) : std::span<const Frame>();
}

/// The name of one of a pass's shaders in the graph.
inline Place shaderPlace(const Pass& pass, Stage stage) {
    return pass.shader(stage).node->place();
}

/// The last pass that writes the screen.
inline const Pass& finalPass(const Pack& pack) {
    return *std::find_if(pack.passes.rbegin(), pack.passes.rend(),
                         [](const Pass& pass) { return pass.output.name() == mainTarget; });
}

} // namespace vpfx::rules
