#pragma once

#include "core/image/png.hpp"
#include "core/scene/shading.hpp"

namespace vpfx {

// What the game hands a pack each frame. All of it is worked out from one set of conditions, so it agrees.

/// The picture and its depth, a pixel at a time. Rows count from the bottom.
class SceneView {
public:
    struct Pixel {
        std::uint32_t colour; ///< RGBA8.
        float depth;          ///< Near is 1 and the sky 0.
    };

    explicit SceneView(const SceneValues& conditions);
    [[nodiscard]] Pixel at(std::size_t x, std::size_t y) const;

private:
    Size size_;
    Vec3 eye_;
    Mat4 toScreen_;
    Mat4 fromScreen_;
    Shading shading_;
    Vec3 coverColour_;
    double cover_;
};

/// `sceneShadowMapSize` on each side, reversed like the view's depth.
class ShadowView {
public:
    explicit ShadowView(const SceneValues& conditions);
    [[nodiscard]] float at(std::size_t x, std::size_t y) const;

private:
    Vec3 eye_;
    Mat4 fromMap_;
    Vec3 through_;
    double span_;
};

struct View {
    Image colour;             ///< Rows from the top.
    std::vector<float> depth; ///< Rows from the bottom.
};

/// A `coarseness` above 1 draws squares of that many pixels in one colour.
View drawView(const SceneValues& conditions, std::size_t coarseness = 1);
std::vector<float> drawShadowMap(const SceneValues& conditions, std::size_t coarseness = 1);

inline constexpr std::uint32_t lightAtlasSize = 128;
Image drawLightVolume(const SceneValues& conditions);

} // namespace vpfx
