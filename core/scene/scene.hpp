#pragma once

#include "core/pack/png.hpp"
#include "core/scene/conditions.hpp"

namespace vpfx {

// What the game hands a pack each frame. All of it is worked out from one set of conditions, so it agrees.

struct View {
    Image colour;             ///< Rows from the top.
    std::vector<float> depth; ///< Rows from the bottom. Near is 1 and the sky 0.
};

View drawView(const Conditions& conditions);
/// `sceneShadowMapSize` on each side, reversed like the view's depth.
std::vector<float> drawShadowMap(const Conditions& conditions);

inline constexpr std::uint32_t lightAtlasSize = 128;
Image drawLightVolume(const Conditions& conditions);

} // namespace vpfx
