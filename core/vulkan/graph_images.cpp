#include "core/vulkan/graph_images.hpp"

#include <cstring>
#include <utility>

namespace vpfx {

GraphImages::GraphImages(const Device& device, std::vector<PlannedImage> images, Size size)
    : planned(std::move(images)), screen(size), resources_(device) {
    std::size_t largest = 0;
    for (const PlannedImage& image : planned) {
        onDevice.push_back(resources_.image(isDepth(image.kind) ? depthFormat : colourFormat, image.sizeOn(screen)));
        samplers.push_back(resources_.sampler(image.linear, image.repeat));
        largest = std::max(largest, onDevice.back().size.area() * 4);
    }
    staging_ = resources_.buffer(largest, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    for (std::size_t at = 0; at < planned.size(); ++at) {
        const PlannedImage& image = planned[at];
        if (image.texture)
            std::memcpy(staging_.bytes, image.texture->pixels.data(), image.texture->pixels.size());
        else if (image.kind == ImageKind::Target || image.kind == ImageKind::TargetDepth)
            std::fill_n(reinterpret_cast<std::uint32_t*>(staging_.bytes), onDevice[at].size.area(),
                        isDepth(image.kind) ? 0 : unwrittenTexel);
        else
            continue;
        resources_.upload(staging_, onDevice[at]);
    }
}

void GraphImages::load(const SceneImages& scenery, const KeptImages& kept) {
    for (std::size_t at = 0; at < planned.size(); ++at) {
        if (const KeptPixels* earlier = kept.atStart(at)) {
            std::memcpy(staging_.bytes, earlier->texels.data(), std::span(earlier->texels).size_bytes());
            resources_.upload(staging_, onDevice[at]);
        }
    }
    const bool changed = std::exchange(version_, scenery.version) != scenery.version;
    for (std::size_t at = 0; at < (changed ? planned.size() : 1); ++at) {
        const std::size_t bytes = onDevice[at].size.area() * 4;
        switch (planned[at].kind) {
        case ImageKind::Screen:
        case ImageKind::SceneColor: copyFlipped(scenery.view.colour.pixels.data(), staging_.bytes, screen); break;
        case ImageKind::SceneDepth: std::memcpy(staging_.bytes, scenery.view.depth.data(), bytes); break;
        case ImageKind::ShadowDepth: std::memcpy(staging_.bytes, scenery.shadow.data(), bytes); break;
        case ImageKind::LightVolume: std::memcpy(staging_.bytes, scenery.lightVolume.pixels.data(), bytes); break;
        default: continue;
        }
        resources_.upload(staging_, onDevice[at]);
    }
}

void GraphImages::save(KeptImages& kept) {
    for (std::size_t at = 0; at < planned.size(); ++at) {
        if (!kept.atStart(at))
            continue;
        const Size size = onDevice[at].size;
        resources_.download(onDevice[at], size, staging_);
        KeptPixels pixels{size, std::vector<std::uint32_t>(size.area())};
        std::memcpy(pixels.texels.data(), staging_.bytes, std::span(pixels.texels).size_bytes());
        kept.keep(at, std::move(pixels));
    }
}

Image GraphImages::readBack(std::size_t image) {
    const Size size = onDevice[image].size;
    resources_.download(onDevice[image], size, staging_);
    Image picture = Image::blank(size.width, size.height);
    copyFlipped(staging_.bytes, picture.pixels.data(), size);
    return picture;
}

const GpuImage& GraphImages::probe() {
    if (!probe_.image) {
        probe_ = resources_.image(probeFormat, screen);
        probeStaging_ = resources_.buffer(screen.area() * 4 * sizeof(float), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    }
    return probe_;
}

const std::uint8_t* GraphImages::readProbe(Size size) {
    resources_.download(probe_, size, probeStaging_);
    return probeStaging_.bytes;
}

} // namespace vpfx
