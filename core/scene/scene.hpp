#pragma once

#include "core/image/png.hpp"
#include "core/scene/shading.hpp"

namespace vpfx {

// What the game hands a pack each frame. All of it is worked out from one set of conditions, so it agrees.

/// The picture and its depth, a pixel at a time. Rows count from the bottom.
class SceneView {
public:
    /// What a pixel shows, as far as the passing of time is concerned.
    enum class Shows : std::uint8_t { SomethingStill, Sky, WaterOrRain };
    struct Pixel {
        std::uint32_t colour; ///< RGBA8.
        float depth;          ///< As the scene's conventions have it.
        Shows shows;
    };

    explicit SceneView(const SceneValues& conditions);
    [[nodiscard]] Pixel at(std::size_t x, std::size_t y) const { return look(x, y, false); }
    /// These two are for a pixel that was drawn in the same conditions at another time.
    [[nodiscard]] bool mayHaveChanged(std::size_t x, std::size_t y, Shows showed) const;
    [[nodiscard]] Pixel again(std::size_t x, std::size_t y, Shows showed) const {
        return look(x, y, showed == Shows::Sky);
    }

    /// Clear, and as far as the sky, in any scene but `layers`.
    [[nodiscard]] Pixel ofLayer(WorldLayer layer, std::size_t x, std::size_t y) const;

private:
    /// With its depth reversed.
    struct Seen {
        Vec3 colour;
        double alpha;
        double depth;
    };

    [[nodiscard]] Pixel look(std::size_t x, std::size_t y, bool isKnownSky) const;
    void addLayers(std::size_t x, std::size_t y, Seen& seen) const;
    [[nodiscard]] double acrossOf(std::size_t x) const;
    [[nodiscard]] double depthAt(double distance) const;
    [[nodiscard]] Pixel stored(const Seen& seen, Shows shows) const;

    Size size_;
    Vec3 eye_;
    Mat4 toScreen_;
    Mat4 fromScreen_;
    Shading shading_;
    Vec3 coverColour_;
    double cover_;
    bool isChart_; ///< In place of that colour.
    bool hasLayers_;
    bool layersLeaveDepth_;
    Mat4 projection_;
    SceneConventions conventions_;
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
    std::vector<float> depth; ///< Rows from the bottom, as are the next.
    std::vector<SceneView::Shows> shows{};
};

/// A `coarseness` above 1 draws squares of that many pixels in one colour.
View drawView(const SceneValues& conditions, std::size_t coarseness = 1);
View drawLayer(const SceneValues& conditions, WorldLayer layer);
/// The same as `drawView`, but sooner, for a view that was drawn in full from conditions that differ only in their
/// time.
void redrawView(const SceneValues& conditions, View& view);
std::vector<float> drawShadowMap(const SceneValues& conditions, std::size_t coarseness = 1);

inline constexpr std::uint32_t lightAtlasSize = 128;
Image drawLightVolume(const SceneValues& conditions);

} // namespace vpfx
