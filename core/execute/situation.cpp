#include "core/execute/situation.hpp"

#include <cstring>

namespace vpfx::execute {

Surface asPlanned(Surface surface, const PlannedImage& image) {
    surface.isDepth = image.isDepth();
    surface.linear = image.linear;
    surface.repeat = image.repeat;
    return surface;
}

std::vector<Surface*> pointersTo(std::vector<Surface>& surfaces) {
    std::vector<Surface*> pointers;
    pointers.reserve(surfaces.size());
    for (Surface& surface : surfaces)
        pointers.push_back(&surface);
    return pointers;
}

Situation::Situation(const RenderPlan& plan, const Shot& shot, const Image* screenshot)
    : conditions(shot.conditions(plan)), uniforms(conditions), plan_(plan), screenshot_(screenshot),
      world_(shot.worldOf(conditions)), view_(world_), shadow_(world_) {}

std::optional<Surface> Situation::fixed(const PlannedImage& image) {
    if (image.kind == PlannedImage::LightVolume && lightVolume_.pixels.empty())
        lightVolume_ = drawLightVolume(conditions);
    if (image.kind != PlannedImage::LightVolume && image.kind != PlannedImage::Texture)
        return std::nullopt;
    return asPlanned(Surface::over(image.fixedSize, (image.texture ? *image.texture : lightVolume_).pixels.data()),
                     image);
}

SceneView::Pixel Situation::pixelAt(std::uint32_t x, std::uint32_t y) const {
    SceneView::Pixel pixel = view_.at(x, y);
    if (screenshot_)
        std::memcpy(&pixel.colour, screenshot_->at(x, screenshot_->height - 1 - y), sizeof pixel.colour);
    return pixel;
}

std::uint32_t Situation::texelOf(PlannedImage::Kind kind, std::uint32_t x, std::uint32_t y) const {
    switch (kind) {
    case PlannedImage::Main:
    case PlannedImage::SceneColor: return pixelAt(x, y).colour;
    case PlannedImage::SceneDepth: return std::bit_cast<std::uint32_t>(pixelAt(x, y).depth);
    case PlannedImage::ShadowDepth: return std::bit_cast<std::uint32_t>(shadow_.at(x, y));
    default: return kind == PlannedImage::Target ? unwrittenTexel : 0;
    }
}

std::vector<Surface> Situation::sampled(std::uint32_t seed) {
    std::vector<SceneView::Pixel> view; // the colour and the depth are sampled at the same pixels
    std::vector<Surface> surfaces;
    for (const PlannedImage& image : plan_.images) {
        if (std::optional<Surface> surface = fixed(image)) {
            surfaces.push_back(std::move(*surface));
            continue;
        }
        Surface& surface =
            surfaces.emplace_back(asPlanned(Surface::sampled(image.sizeOn(conditions.screen), seed), image));
        const bool isView = image.kind == PlannedImage::SceneColor || image.kind == PlannedImage::SceneDepth;
        std::size_t at = 0;
        for (const std::uint32_t y : image.kind == PlannedImage::Main
                                         ? std::vector<std::uint32_t>()
                                         : surface.rows.pixels) { // no pass reads the screen
            for (const std::uint32_t x : surface.columns.pixels) {
                if (isView && at == view.size())
                    view.push_back(pixelAt(std::min(x, surface.size.width - 1), std::min(y, surface.size.height - 1)));
                surface.texels[at] = !isView           ? texelOf(image.kind, x, y)
                                     : image.isDepth() ? std::bit_cast<std::uint32_t>(view[at].depth)
                                                       : view[at].colour;
                ++at;
            }
        }
    }
    return surfaces;
}

std::vector<Surface> Situation::lazy() {
    std::vector<Surface> surfaces;
    for (const PlannedImage& image : plan_.images) {
        const auto fill = [this, kind = image.kind](Surface& surface, std::uint32_t left, std::uint32_t bottom) {
            for (std::uint32_t y = bottom; y < std::min(bottom + Surface::tileSide, surface.size.height); ++y)
                for (std::uint32_t x = left; x < std::min(left + Surface::tileSide, surface.size.width); ++x)
                    surface.texels[surface.indexOf(x, y)] = texelOf(kind, x, y);
        };
        std::optional<Surface> surface = fixed(image);
        surfaces.push_back(surface ? std::move(*surface)
                                   : asPlanned(Surface::lazy(image.sizeOn(conditions.screen), fill), image));
    }
    return surfaces;
}

} // namespace vpfx::execute
