#include "core/execute/tile.hpp"

namespace vpfx::execute {

Tile::Tile(std::span<const std::uint32_t> columns, std::span<const std::uint32_t> rows) {
    constexpr std::uint32_t nowhere = 1U << 30U;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        x[lane] = columnOf(lane) < columns.size() ? columns[columnOf(lane)] : nowhere;
        y[lane] = rowOf(lane) < rows.size() ? rows[rowOf(lane)] : nowhere;
    }
}

Tile Tile::at(std::uint32_t left, std::uint32_t bottom) {
    static constexpr std::array<std::uint32_t, Surface::tileSide> steps{0, 1, 2, 3, 4, 5, 6, 7};
    static const Tile corner(steps, steps);
    Tile tile = corner;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        tile.x[lane] += left;
        tile.y[lane] += bottom;
    }
    return tile;
}

Mask Tile::lanesWithin(Size size) const {
    if (x.back() < size.width && y.back() < size.height)
        return ~Mask{0};
    Mask within = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
        if (x[lane] < size.width && y[lane] < size.height)
            within |= maskOfLane(lane);
    return within;
}

Shaded standInFor(const Tile& tile, Size size) {
    constexpr std::uint32_t grey = 0x80808080;
    const Mask all = tile.lanesWithin(size);
    Shaded shaded{.inside = all, .covered = all, .written = all, .tagged = true};
    shaded.texels.fill(grey);
    for (Row& channel : shaded.tags)
        for (std::uint32_t lane = 0; lane < lanes; ++lane)
            channel[lane] = standInTag | tag::at(0, lane);
    return shaded;
}

void storeTile(const Tile& tile, const Shaded& shaded, Surface& target) {
    eachLane(shaded.written, [&](std::size_t lane) {
        const std::uint32_t index = target.indexOf(tile.x[lane], tile.y[lane]);
        target.texels[index] = shaded.texels[lane];
        if (index < target.tags.size())
            for (std::size_t channel = 0; channel < 4; ++channel)
                target.tags[index][channel] = shaded.tagAt(channel, lane);
    });
}

} // namespace vpfx::execute
