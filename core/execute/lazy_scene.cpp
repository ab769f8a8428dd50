#include "core/execute/lazy_scene.hpp"
#include "core/text/strings.hpp"

#include <cstring>

namespace vpfx::execute {

Surface asPlanned(Surface surface, const PlannedImage& image) {
    surface.isDepth = isDepth(image.kind);

    return surface;
}

Surface surfaceOf(const KeptPixels& kept) {
    Surface surface = Surface::over(kept.size, nullptr);
    surface.texels = kept.texels;
    surface.tags = kept.tags;
    surface.tainted = !kept.tags.empty();
    return surface;
}

LazyScene::LazyScene(const RenderPlan& plan, const Shot& shot, const Image* screenshot)
    : conditions(sceneValuesOf(shot, plan)), uniforms(conditions), plan_(plan), screenshot_(screenshot),
      start_(shot.start), world_(shot.worldOf(conditions)), view_(world_), shadow_(world_) {}

std::optional<Surface> LazyScene::fixed(const PlannedImage& image) {
    if (image.kind == ImageKind::LightVolume && lightVolume_.pixels.empty())
        lightVolume_ = drawLightVolume(conditions);
    if (image.kind != ImageKind::LightVolume && image.kind != ImageKind::Texture)
        return std::nullopt;
    return asPlanned(Surface::over(image.fixedSize, (image.texture ? *image.texture : lightVolume_).pixels.data()),
                     image);
}

SceneView::Pixel LazyScene::pixelAt(std::uint32_t x, std::uint32_t y) const {
    SceneView::Pixel pixel = view_.at(x, y);
    if (screenshot_)
        std::memcpy(&pixel.colour, screenshot_->at(x, screenshot_->height - 1 - y), sizeof pixel.colour);
    return pixel;
}

std::uint32_t LazyScene::texelOf(const PlannedImage& image, std::uint32_t x, std::uint32_t y) const {
    switch (image.kind) {
    case ImageKind::Screen:
    case ImageKind::SceneColor: return pixelAt(x, y).colour;
    case ImageKind::SceneDepth: return std::bit_cast<std::uint32_t>(pixelAt(x, y).depth);
    case ImageKind::ShadowDepth: return std::bit_cast<std::uint32_t>(shadow_.at(x, y));
    case ImageKind::Layer: return view_.ofLayer(image.layer, x, y).colour;
    case ImageKind::LayerDepth: return std::bit_cast<std::uint32_t>(view_.ofLayer(image.layer, x, y).depth);
    case ImageKind::Target: return image.firstTexel(start_);
    case ImageKind::TargetDepth:
    case ImageKind::ClearedDepth: return std::bit_cast<std::uint32_t>(conditions.conventions.depthOfSky());
    case ImageKind::LightVolume:
    case ImageKind::Texture: break;
    }
    return 0;
}

/// The colour and the depth are sampled at the same pixels, which `view` keeps from one to the other.
void LazyScene::fillSample(Surface& surface, const PlannedImage& image, std::vector<SceneView::Pixel>& view) const {
    const bool isView =
        image.kind == ImageKind::Screen || image.kind == ImageKind::SceneColor || image.kind == ImageKind::SceneDepth;
    const std::size_t width = surface.columns.pixels.size();
    for (std::size_t at = 0; at < surface.texels.size(); ++at) {
        const std::uint32_t x = surface.columns.pixels[at % width];
        const std::uint32_t y = surface.rows.pixels[at / width];
        if (!isView) {
            surface.texels[at] = texelOf(image, x, y);
            continue;
        }
        if (at == view.size())
            view.push_back(pixelAt(std::min(x, surface.size.width - 1), std::min(y, surface.size.height - 1)));
        surface.texels[at] = surface.isDepth ? std::bit_cast<std::uint32_t>(view[at].depth) : view[at].colour;
    }
}

std::vector<Surface> LazyScene::sampled(Sample sample, const Known& known) {
    const bool readsScreen = anyOf(plan_.passes, [](const PlannedPass& pass) { return pass.reads(0); });
    std::vector<SceneView::Pixel> view;
    std::vector<Surface> surfaces;
    for (const PlannedImage& image : plan_.images) {
        if (std::optional<Surface> surface = fixed(image)) {
            surfaces.push_back(std::move(*surface));
            continue;
        }
        surfaces.push_back(
            asPlanned(Surface::sampled(image.sizeOn(conditions.screen), sample.forScale(image.scale)), image));
        if (image.kind == ImageKind::Target)
            std::ranges::fill(surfaces.back().texels, texelOf(image, 0, 0));
        else if (const std::vector<std::uint32_t>* texels = known ? known(surfaces.size() - 1) : nullptr)
            surfaces.back().texels = *texels;
        else if (image.kind != ImageKind::Screen || readsScreen)
            fillSample(surfaces.back(), image, view);
    }
    return surfaces;
}

std::vector<Surface> LazyScene::lazy() {
    std::vector<Surface> surfaces;
    for (const PlannedImage& image : plan_.images) {
        const auto fill = [this, &image](Surface& surface, std::uint32_t left, std::uint32_t bottom) {
            for (std::uint32_t y = bottom; y < std::min(bottom + Surface::tileSide, surface.size.height); ++y)
                for (std::uint32_t x = left; x < std::min(left + Surface::tileSide, surface.size.width); ++x)
                    surface.texels[surface.indexOf(x, y)] = texelOf(image, x, y);
        };
        std::optional<Surface> surface = fixed(image);
        surfaces.push_back(surface ? std::move(*surface)
                                   : asPlanned(Surface::lazy(image.sizeOn(conditions.screen), fill), image));
    }
    return surfaces;
}

} // namespace vpfx::execute
