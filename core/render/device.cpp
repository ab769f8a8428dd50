#include "core/render/device.hpp"

#include "core/render/pictures.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace vpfx {

void copyFlipped(const void* from, void* to, Size size) {
    const std::size_t row = std::size_t{4} * size.width;
    for (std::size_t y = 0; y < size.height; ++y)
        std::memcpy(static_cast<char*>(to) + y * row, static_cast<const char*>(from) + (size.height - 1 - y) * row,
                    row);
}

void fillFirstTexels(const PlannedImage& image, const SceneImages& sceneImages, Size size, void* texels) {
    const auto copy = [&](const void* from) { std::memcpy(texels, from, size.area() * sizeof(std::uint32_t)); };
    const auto fill = [&](std::uint32_t texel) {
        std::fill_n(static_cast<std::uint32_t*>(texels), size.area(), texel);
    };
    switch (image.kind) {
    case ImageKind::Screen:
    case ImageKind::SceneColor: return copyFlipped(sceneImages.view.colour.pixels.data(), texels, size);
    case ImageKind::SceneDepth: return copy(sceneImages.view.depth.data());
    case ImageKind::ShadowDepth: return copy(sceneImages.shadow.data());
    case ImageKind::LightVolume: return copy(sceneImages.lightVolume.pixels.data());
    case ImageKind::Layer: return copyFlipped(sceneImages.layers.at(image.layer).colour.pixels.data(), texels, size);
    case ImageKind::LayerDepth: return copy(sceneImages.layers.at(image.layer).depth.data());
    case ImageKind::Target: return fill(image.firstTexel());
    case ImageKind::TargetDepth:
    case ImageKind::ClearedDepth: return fill(std::bit_cast<std::uint32_t>(sceneImages.depthOfSky));
    case ImageKind::Texture: break;
    }
}

Image asAskedFor(Image picture, const DrawRequest& drawRequest) {
    if (drawRequest.thumbnail == 0)
        return picture;
    return resized(picture,
                   {drawRequest.thumbnail, std::max(1U, drawRequest.thumbnail * picture.height / picture.width)});
}

Picked pickFrom(const Image& picture, ScreenSpot spot) {
    Picked picked{spot.in({picture.width, picture.height})};
    std::copy_n(picture.at(picked.pixel.x, picked.pixel.y), picked.colour.size(), picked.colour.begin());
    return picked;
}

void UnwrittenPixels::note(const PlannedPass& planned, std::size_t pass, const Flags& unwritten,
                           std::vector<PassOutcome>& outcomes) {
    for (const PlannedBinding& binding : planned.bindings) {
        if (const auto target = targets_.find(binding.image);
            binding.kind == PlannedBinding::Sampler && target != targets_.end()) {
            std::size_t& count = outcomes[target->second.firstPass].leftUndefined;
            count = std::max(count, static_cast<std::size_t>(std::ranges::count(target->second.pixels, 1)));
        }
    }
    if (const PlannedImage& output = plan_.images[planned.output]; output.kind != ImageKind::Target || output.isCleared)
        return;
    const auto [target, first] = targets_.try_emplace(planned.output, State{pass, unwritten});
    for (std::size_t at = 0; !first && at < unwritten.size(); ++at)
        target->second.pixels[at] &= unwritten[at];
}

} // namespace vpfx
