#include "core/execute/surface.hpp"

#include "core/scene/math.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx::execute {

SampledAxis::SampledAxis(std::uint32_t length, std::uint32_t most, const Places& placesIn) {
    const std::uint32_t blocks = (length + 1) / 2;
    // The ends and the middle are stretches of one block, so that they are always taken.
    const std::uint32_t middle = length / 4;
    std::set<std::uint32_t> fixedCuts{1, blocks - 1};
    if (most >= 8)
        fixedCuts.insert({middle, middle + 1});
    const std::uint32_t count = blocks <= most ? blocks : most - static_cast<std::uint32_t>(fixedCuts.size());
    std::vector<std::uint32_t> ends;
    for (std::uint32_t at = 1; at <= count; ++at)
        ends.push_back(at * blocks / count);
    finder = {static_cast<std::int32_t>(count), 1 / static_cast<float>(blocks)};
    finder.otherCuts.fill(static_cast<std::int32_t>(blocks + 1)); // which no block reaches
    for (std::size_t at = 0; const std::uint32_t cut : fixedCuts) {
        if (cut == 0 || has(ends, cut))
            continue;
        ends.insert(std::ranges::lower_bound(ends, cut), cut);
        finder.otherCuts.at(at++) = static_cast<std::int32_t>(cut);
    }
    for (std::uint32_t begin = 0; const std::uint32_t end : ends) {
        const std::array<double, 2> places = placesIn(static_cast<int>(begin));
        const auto blockAt = [&](double place) { return begin + static_cast<std::uint32_t>(place * (end - begin)); };
        for (const std::uint32_t pixel : {2 * blockAt(places[0]), 2 * blockAt(places[1]) + 1}) {
            pixels.push_back(pixel);
            shares.push_back(pixel >= length ? 0 : static_cast<float>(end - begin) / static_cast<float>(length));
        }
        begin = end;
    }
}

SampledAxis SampledAxis::inBlocks(std::uint32_t length, std::uint32_t most, std::uint32_t seed) {
    return {length, most, [&](int block) {
                const double place = hashOf(block, static_cast<int>(seed), static_cast<int>(length));
                return std::array{place, place};
            }};
}

SampledAxis SampledAxis::scattered(std::uint32_t length, std::uint32_t most, double shift) {
    return {length, most, [&](int block) {
                const double place = (hashOf(block, 0, static_cast<int>(length)) + shift) / 2;
                return std::array{std::fmod(place, 1), std::fmod(place + 0.5, 1)};
            }};
}

Sample Sample::forScale(double scale) const {
    Sample thinned{density, seed, false, isScattered, isWhole};
    for (; thinsSmallTargets && isSmall(scale) && thinned.density + 1 < sampleSizes.size(); scale *= 2)
        ++thinned.density;
    return thinned;
}

Surface Surface::whole(Size size, std::uint32_t fill) {
    Surface surface = over(size, nullptr);
    surface.texels.assign(size.area(), fill);
    return surface;
}

Surface Surface::over(Size size, const void* texels) {
    Surface surface;
    surface.size = size;
    surface.borrowed_ = texels;
    return surface;
}

Surface Surface::sampled(Size size, Sample sample) {
    Surface surface = over(size, nullptr);
    Size most = sample.isWhole ? Size{size.width + 1, size.height + 1} : sampleSizes.at(sample.density);
    if (sample.isScattered) {
        most = most.area() > scatteredSampleSize.area() ? scatteredSampleSize : most;
        // With these steps, each seed's pixels fall into the gaps that the seeds before it left.
        constexpr double plasticNumber = 1.324717957244746;
        const double shift = sample.seed / plasticNumber;
        surface.columns = SampledAxis::scattered(size.width, most.width / 2, shift);
        surface.rows = SampledAxis::scattered(size.height, most.height / 2, shift / plasticNumber);
    } else {
        surface.columns = SampledAxis::inBlocks(size.width, most.width / 2, sample.seed);
        surface.rows = SampledAxis::inBlocks(size.height, most.height / 2, sample.seed);
    }
    surface.texels.resize(surface.columns.pixels.size() * surface.rows.pixels.size());
    return surface;
}

Surface Surface::lazy(Size size, Fill fill) {
    Surface surface = over(size, nullptr);
    surface.fill_ = std::move(fill);
    return surface;
}

std::uint32_t Surface::tileAt(std::uint32_t x, std::uint32_t y) {
    const std::uint32_t column = x / tileSide;
    const std::uint32_t row = y / tileSide;
    auto& square = squares_[row / tilesInASide << 16U | column / tilesInASide];
    std::uint32_t& tile = square[row % tilesInASide * tilesInASide + column % tilesInASide];
    if (tile == 0) {
        tile = static_cast<std::uint32_t>(texels.size() + 1);
        texels.resize(texels.size() + lanes);
        try {
            fill_(*this, x - x % tileSide, y - y % tileSide);
        } catch (...) {
            tile = 0;
            texels.resize(texels.size() - lanes);
            tags.resize(std::min(tags.size(), texels.size()));
            throw;
        }
    }
    return tile - 1;
}

} // namespace vpfx::execute
