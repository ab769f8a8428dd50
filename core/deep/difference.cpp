#include "core/deep/difference.hpp"

#include "core/image/png.hpp"
#include "core/text/strings.hpp"

#include <numeric>
#include <span>

namespace vpfx::execute {

namespace {

bool canBeCompared(const Surface::Tags& before, const Surface::Tags& after) {
    for (std::size_t channel = 0; channel < 3; ++channel)
        if (tag::faultOf(after[channel]) == Fault::NotRun ||
            (tag::isWrecked(after[channel]) && !tag::isWrecked(before[channel])))
            return false;
    return true;
}

} // namespace

Difference::Difference(const Surface& before, const Surface& after) {
    for (std::uint32_t at = 0; at < before.texels.size(); ++at) {
        if (before.texels[at] == after.texels[at])
            continue;
        const std::uint32_t column = at % before.stride();
        const std::uint32_t row = at / before.stride();
        add({before.texels[at], before.tagsAt(at)}, {after.texels[at], after.tagsAt(at)},
            before.columns.shares[column] * before.rows.shares[row],
            {(before.columns.pixels[column] + 0.5) / before.size.width,
             (before.rows.pixels[row] + 0.5) / before.size.height});
    }
}

void Difference::add(const Pixel& before, const Pixel& after, double share, std::array<double, 2> place) {
    const int levels = colourDistance(reinterpret_cast<const std::uint8_t*>(&before.texel),
                                      reinterpret_cast<const std::uint8_t*>(&after.texel));
    if (levels == 0 || share == 0 || !canBeCompared(before.tags, after.tags))
        return;
    changed += share;
    moved += levels > plainLevels ? share : 0;
    meanLevels += levels * share;
    if (!anyOf(std::span(before.tags).first(3), tag::isWrecked))
        definedShares_.at(static_cast<std::size_t>(levels)) += share;
    if (levels > mostLevels) {
        mostLevels = levels;
        across = place[0];
        up = place[1];
    }
}

double Difference::shareOver(int levels) const {
    return std::accumulate(definedShares_.begin() + levels + 1, definedShares_.end(), 0.0);
}

} // namespace vpfx::execute
