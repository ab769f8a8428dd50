#include "core/render/device.hpp"

#include "core/render/pictures.hpp"

#include <cstring>

namespace vpfx {

void copyFlipped(const void* from, void* to, Size size) {
    const std::size_t row = std::size_t{4} * size.width;
    for (std::size_t y = 0; y < size.height; ++y)
        std::memcpy(static_cast<char*>(to) + y * row, static_cast<const char*>(from) + (size.height - 1 - y) * row,
                    row);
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
    if (planned.output == 0)
        return;
    const auto [target, first] = targets_.try_emplace(planned.output, State{pass, unwritten});
    for (std::size_t at = 0; !first && at < unwritten.size(); ++at)
        target->second.pixels[at] &= unwritten[at];
}

} // namespace vpfx
