#include "core/execute/surface.hpp"

#include "core/scene/math.hpp"
#include <set>

namespace vpfx::execute {

Sampling::Sampling(std::uint32_t length, std::uint32_t most, std::uint32_t seed) {
    const std::uint32_t blocks = (length + 1) / 2;
    // The ends and the middle are stretches of one block, so that they are always taken.
    const std::uint32_t middle = length / 4;
    std::set<std::uint32_t> ends{1, middle, middle + 1, blocks - 1};
    const std::uint32_t count = blocks <= most ? blocks : most - static_cast<std::uint32_t>(ends.size());
    for (std::uint32_t at = 1; at <= count; ++at)
        ends.insert(at * blocks / count);
    ends.erase(0);
    for (std::uint32_t begin = 0; const std::uint32_t end : ends) {
        const auto first = static_cast<std::uint32_t>(pixels.size());
        const double chance = hashOf(static_cast<int>(begin), static_cast<int>(seed), static_cast<int>(length));
        const std::uint32_t block = begin + static_cast<std::uint32_t>(chance * (end - begin));
        for (const std::uint32_t pixel : {2 * block, 2 * block + 1}) {
            pixels.push_back(pixel);
            shares.push_back(pixel >= length ? 0 : static_cast<float>(end - begin) / static_cast<float>(length));
        }
        for (std::uint32_t pixel = 2 * begin; pixel < std::min(2 * end, length); ++pixel)
            nearest.push_back(first + (pixels.back() < length ? pixel % 2 : 0));
        begin = end;
    }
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

Surface Surface::sampled(Size size, std::uint32_t seed) {
    Surface surface = over(size, nullptr);
    constexpr std::uint32_t blocksAcross = 32;
    constexpr std::uint32_t blocksUp = 20;
    surface.columns = {size.width, blocksAcross, seed};
    surface.rows = {size.height, blocksUp, seed};
    surface.stride_ = static_cast<std::uint32_t>(surface.columns.pixels.size());
    surface.texels.resize(surface.stride_ * surface.rows.pixels.size());
    return surface;
}

Surface Surface::lazy(Size size, Fill fill) {
    Surface surface = over(size, nullptr);
    surface.fill_ = std::move(fill);
    surface.stride_ = (size.width + tileSide - 1) / tileSide;
    surface.tiles_.resize(std::size_t{surface.stride_} * ((size.height + tileSide - 1) / tileSide));
    return surface;
}

std::uint32_t Surface::tileAt(std::uint32_t x, std::uint32_t y) {
    std::uint32_t& tile = tiles_[y / tileSide * stride_ + x / tileSide];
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
