#pragma once

#include "core/render/frame.hpp"
#include "rules/support/common.hpp"
#include <ranges>

namespace vpfx::rules {

/// The frames that were rendered; none in a plain lint.
inline std::span<const Frame> framesOf(const Facts& facts) {
    return facts.rendering ? std::span<const Frame>(facts.rendering->frames) : std::span<const Frame>();
}

/// The name of one of a pass's shaders in the graph.
inline Place shaderPlace(const Pass& pass, Stage stage) {
    return pass.shader(stage).place;
}

/// The last pass with a fragment shader of the author's that is run; failing that, the last that writes the screen.
inline const Pass& finalPass(const Pack& pack) {
    const auto passes = std::views::reverse(pack.graph.passes);
    const Pass& last = *findIf(passes, std::mem_fn(&Pass::writesScreen));
    const Pass* own = findIf(passes, [&](const Pass& pass) {
        return pass.index <= last.index && pass.isRun && !pass.shader(Stage::Fragment).isGames;
    });
    return own ? *own : last;
}

} // namespace vpfx::rules
