#include "core/vulkan/graph_images.hpp"

#include <cstring>
#include <fmt/format.h>
#include <utility>

namespace vpfx {

GraphImages::GraphImages(const Device& device, std::vector<PlannedImage> images, Size size)
    : planned(std::move(images)), screen(size), resources_(device) {
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    std::size_t largest = 0;
    for (const PlannedImage& image : planned) {
        const Size sides = image.sizeOn(screen);
        if (image.kind == ImageKind::Target && std::max(sides.width, sides.height) > limits.maxImageDimension2D)
            throw DeviceRefusal(
                fmt::format("a target is past its limit of {} pixels a side", limits.maxImageDimension2D));
        onDevice.push_back(resources_.image(isDepth(image.kind) ? depthFormat : colourFormat, sides));
        largest = std::max(largest, sides.area() * 4);
    }
    staging_ = resources_.buffer(largest, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    for (std::size_t at = 0; at < planned.size(); ++at) {
        if (const std::shared_ptr<const Image>& texture = planned[at].texture) {
            std::memcpy(staging_.bytes, texture->pixels.data(), texture->pixels.size());
            resources_.upload(staging_, onDevice[at]);
        }
    }
}

VkSampler GraphImages::sampler(Filtering filtering) {
    VkSampler& known = samplers_[{filtering.linear, filtering.repeat}];
    if (!known)
        known = resources_.sampler(filtering.linear, filtering.repeat);
    return known;
}

const GpuImage& GraphImages::copyOf(std::size_t image) {
    const auto [copy, isNew] = copies_.try_emplace(image);
    if (isNew)
        copy->second = resources_.image(colourFormat, onDevice[image].size);
    return copy->second;
}

void GraphImages::updateCopyOf(std::size_t image) {
    resources_.download(onDevice[image], onDevice[image].size, staging_);
    resources_.upload(staging_, copyOf(image));
}

void GraphImages::load(const SceneImages& scenery, const KeptImages& kept) {
    const bool isFirst = !version_;
    const bool hasChanged = std::exchange(version_, scenery.version) != scenery.version;
    for (std::size_t at = 0; at < planned.size(); ++at) {
        const PlannedImage& image = planned[at];
        const bool isDrawnInto = image.kind == ImageKind::Screen || image.kind == ImageKind::Layer;
        const bool isStale = image.kind == ImageKind::Target ? isFirst || image.isCleared : hasChanged || isDrawnInto;
        if (const KeptPixels* earlier = kept.atStart(at))
            std::memcpy(staging_.bytes, earlier->texels.data(), std::span(earlier->texels).size_bytes());
        else if (isStale && !image.texture)
            fillFirstTexels(image, scenery, onDevice[at].size, staging_.bytes);
        else
            continue;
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
        Size largest = screen;
        for (std::size_t at = 0; at < planned.size(); ++at)
            if (const Size size = onDevice[at].size; planned[at].kind == ImageKind::Target)
                largest = {std::max(largest.width, size.width), std::max(largest.height, size.height)};
        probe_ = resources_.image(probeFormat, largest);
        probeStaging_ = resources_.buffer(largest.area() * 4 * sizeof(float), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    }
    return probe_;
}

const std::uint8_t* GraphImages::readProbe(Size size) {
    resources_.download(probe_, size, probeStaging_);
    return probeStaging_.bytes;
}

} // namespace vpfx
