#pragma once

#include "core/execute/surface.hpp"

#include <span>

namespace vpfx::execute {

/// The pixels of the lanes. Some may lie past the target's edge.
struct Tile {
    /// Of up to 8 columns and 8 rows, which come in neighbouring pairs.
    Tile(std::span<const std::uint32_t> columns, std::span<const std::uint32_t> rows);
    static Tile at(std::uint32_t left, std::uint32_t bottom);

    // A lane's bits are, from the top: two for its block's row, two for its block's column, and then its own row and
    // column within the block.
    static constexpr std::size_t columnOf(std::size_t lane) { return (lane >> 1U & 6U) | (lane & 1U); }
    static constexpr std::size_t rowOf(std::size_t lane) { return (lane >> 3U & 6U) | (lane >> 1U & 1U); }

    [[nodiscard]] Mask lanesWithin(Size size) const;

    Row x;
    Row y;
};

/// What a pass made of one tile.
struct Shaded {
    Mask inside = 0;  ///< The target.
    Mask covered = 0; ///< By the triangle.
    Mask written = 0;
    Mask notFinite = 0;
    bool tagged = false;
    Row texels{};
    std::array<Row, 4> tags{}; ///< If `tagged`.

    [[nodiscard]] std::uint32_t tagAt(std::size_t channel, std::size_t lane) const {
        return tagged ? tags[channel][lane] : 0;
    }
};

/// What takes the place of a pass that the device cannot run: grey, with tags that say so.
Shaded standInFor(const Tile& tile, Size size);
inline constexpr std::uint32_t standInTag = tag::of(tag::Grave, Fault::NotRun);

/// Puts the written pixels into the target, with their tags if it keeps any.
void storeTile(const Tile& tile, const Shaded& shaded, Surface& target);

} // namespace vpfx::execute
