#include "core/execute/stripes.hpp"

#include "core/execute/tag.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr std::size_t stripedChannels = 3;

} // namespace

bool Stripes::isShown(std::uint32_t mark) const {
    return sites_.empty() ? tag::isGrave(mark) : mark != 0 && has(sites_, compiled_.sites[tag::siteOf(mark)]);
}

bool Stripes::isSpoilt(const Surface& target, Pixel pixel, std::size_t channels) const {
    const std::size_t at = std::size_t{target.size.height - 1 - pixel.y} * target.size.width + pixel.x;
    return at < target.tags.size() &&
           anyOf(std::span(target.tags[at]).first(channels), [&](std::uint32_t mark) { return isShown(mark); });
}

std::size_t Stripes::paint(const Surface& target, Image& picture) const {
    std::size_t count = 0;
    for (std::uint32_t y = 0; y < picture.height && !target.tags.empty(); ++y) {
        for (std::uint32_t x = 0; x < picture.width; ++x) {
            if (!isSpoilt(target, {x, y}, stripedChannels))
                continue;
            ++count;
            std::uint8_t* pixel = picture.at(x, y);
            const int weight = (x + y) % 12 < 6 ? 7 : 3; // of 8
            for (std::size_t channel = 0; channel < stripedChannels; ++channel)
                pixel[channel] =
                    static_cast<std::uint8_t>((pixel[channel] * (8 - weight) + (channel == 1 ? 0 : 255) * weight) / 8);
        }
    }
    return count;
}

void Stripes::explain(std::size_t pass, const Surface& target, Picked& picked) const {
    picked.isStriped = isSpoilt(target, picked.pixel, stripedChannels);
    const RenderPlan& plan = *compiled_.plan;
    const PlannedPass& planned = plan.passes[pass];
    const auto isRunHere = [&](const Site& site) {
        return site.shader == plan.stages[planned.vertex].shader || site.shader == plan.stages[planned.fragment].shader;
    };
    if (!anyOf(sites_, isRunHere))
        return;
    const auto distanceTo = [&](Pixel other) {
        return std::hypot(static_cast<double>(other.x) - picked.pixel.x, static_cast<double>(other.y) - picked.pixel.y);
    };
    const std::size_t channels = planned.output == 0 ? stripedChannels : 4; // a later pass can read a target's alpha
    for (std::uint32_t y = 0; y < target.size.height; ++y)
        for (std::uint32_t x = 0; x < target.size.width; ++x)
            if (isSpoilt(target, {x, y}, channels) &&
                (!picked.nearestFault || distanceTo({x, y}) < distanceTo(*picked.nearestFault)))
                picked.nearestFault = Pixel{x, y};
}

} // namespace vpfx::execute
