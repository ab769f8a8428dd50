#pragma once

#include "core/execute/surface.hpp"
#include "core/render/device.hpp"

namespace vpfx::execute {

/// One moment of one scene, of which only the pixels that are asked for are drawn.
class LazyScene {
public:
    /// `screenshot`, if any, has the screen's size.
    LazyScene(const RenderPlan& plan, const Shot& shot, const Image* screenshot = nullptr);
    LazyScene(const LazyScene&) = delete;
    LazyScene& operator=(const LazyScene&) = delete;

    /// Gives the texels that were once sampled of an image of the scene, or null.
    using Known = std::function<const std::vector<std::uint32_t>*(std::size_t image)>;

    /// The plan's images before the first pass of the first frame, from a sample of their pixels.
    std::vector<Surface> sampled(Sample sample, const Known& known = {});
    /// Likewise, but exact, and drawn as they are read. They must not outlive this.
    std::vector<Surface> lazy();

    const SceneValues conditions;
    const Uniforms uniforms;

private:
    /// For an image that needs no scene.
    std::optional<Surface> fixed(const PlannedImage& image);
    void fillSample(Surface& surface, const PlannedImage& image, std::vector<SceneView::Pixel>& view) const;
    [[nodiscard]] SceneView::Pixel pixelAt(std::uint32_t x, std::uint32_t y) const;
    [[nodiscard]] std::uint32_t texelOf(const PlannedImage& image, std::uint32_t x, std::uint32_t y) const;

    const RenderPlan& plan_;
    const Image* screenshot_;
    Start start_;
    const SceneValues world_;
    SceneView view_;
    ShadowView shadow_;
    Image lightVolume_;
};

/// The surface, with the kind of texels that the plan says.
Surface asPlanned(Surface surface, const PlannedImage& image);
/// A copy, with all of its texels.
Surface surfaceOf(const KeptPixels& kept);

/// Whether the clock or the camera's position is large enough to swallow digits.
inline bool hasLargeNumbers(const SceneValues& now) {
    return now.number("Time") > 1e4 || now.number("GameTime") > 1e5 || length(now.vector("CameraPos")) > 1e4;
}

} // namespace vpfx::execute
