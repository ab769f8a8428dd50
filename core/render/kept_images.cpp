#include "core/render/kept_images.hpp"

#include <utility>

namespace vpfx {

namespace {

KeptPixels stretched(const KeptPixels& from, Size size) {
    KeptPixels to{size, std::vector<std::uint32_t>(size.area())};
    for (std::size_t y = 0; y < size.height; ++y)
        for (std::size_t x = 0; x < size.width; ++x)
            to.texels[y * size.width + x] =
                from.texels[y * from.size.height / size.height * from.size.width + x * from.size.width / size.width];
    return to;
}

} // namespace

KeptImages::KeptImages(const RenderPlan& plan, Size screen, Start start) {
    for (std::size_t at = 0; at < plan.images.size(); ++at) {
        const PlannedImage& image = plan.images[at];
        if (image.framesBack == 0)
            continue;
        const Size size = image.sizeOn(screen);
        images_[at].waiting.assign(image.framesBack, std::make_shared<const KeptPixels>(KeptPixels{
                                                         size, std::vector(size.area(), image.firstTexel(start))}));
    }
}

const KeptPixels* KeptImages::atStart(std::size_t image) const {
    const auto found = images_.find(image);
    return found == images_.end() ? nullptr : found->second.waiting.front().get();
}

void KeptImages::keep(std::size_t image, KeptPixels pixels) {
    images_.at(image).newest = std::make_shared<const KeptPixels>(std::move(pixels));
}

void KeptImages::beginNextFrame() {
    for (auto& [image, kept] : images_) {
        if (!kept.newest)
            continue;
        kept.waiting.pop_front();
        kept.waiting.push_back(std::exchange(kept.newest, nullptr));
    }
}

bool KeptImages::suits(const RenderPlan& plan) const {
    std::size_t matched = 0;
    for (std::size_t at = 0; at < plan.images.size(); ++at) {
        const auto found = images_.find(at);
        if (plan.images[at].framesBack != (found == images_.end() ? 0 : found->second.waiting.size()))
            return false;
        matched += found == images_.end() ? 0U : 1U;
    }
    return matched == images_.size();
}

KeptImages KeptImages::fittedTo(const RenderPlan& plan, Size screen) const {
    KeptImages fitted = *this;
    for (auto& [image, kept] : fitted.images_) {
        const Size size = plan.images[image].sizeOn(screen);
        const auto fit = [&](Pixels& pixels) {
            if (pixels && (pixels->size != size || !pixels->tags.empty()))
                pixels = std::make_shared<const KeptPixels>(stretched(*pixels, size));
        };
        std::ranges::for_each(kept.waiting, fit);
        fit(kept.newest);
    }
    return fitted;
}

} // namespace vpfx
