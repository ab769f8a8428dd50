#include "core/execute/surface.hpp"

#include "core/scene/math.hpp"

namespace vpfx::execute {

Sampling::Sampling(std::uint32_t length, std::uint32_t most, std::uint32_t seed) {
    const std::uint32_t blocks = (length + 1) / 2;
    const std::uint32_t count = std::min(blocks, most);
    float sum = 0;
    for (std::uint32_t at = 0; at < count; ++at) {
        const std::uint32_t begin = at * blocks / count;
        const std::uint32_t end = (at + 1) * blocks / count;
        const std::uint32_t middle = length / 4;
        const bool fixed = at == 0 || at + 1 == count || (begin <= middle && middle < end);
        const auto jitter = static_cast<std::uint32_t>(
            hashOf(static_cast<int>(at), static_cast<int>(seed), static_cast<int>(length)) * (end - begin));
        const std::uint32_t block = !fixed ? begin + jitter : at == 0 ? 0 : at + 1 == count ? blocks - 1 : middle;
        for (const std::uint32_t pixel : {2 * block, 2 * block + 1}) {
            pixels.push_back(pixel);
            sum += shares.emplace_back(pixel >= length ? 0 : fixed ? 1 : static_cast<float>(end - begin));
        }
        for (std::uint32_t pixel = 2 * begin; pixel < std::min(2 * end, length); ++pixel)
            nearest.push_back(2 * at + (pixels.back() < length ? pixel % 2 : 0));
    }
    for (float& share : shares)
        share /= sum;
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
    surface.columns = {size.width, 32, seed};
    surface.rows = {size.height, 20, seed};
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
        fill_(*this, x - x % tileSide, y - y % tileSide);
    }
    return tile - 1;
}

} // namespace vpfx::execute
