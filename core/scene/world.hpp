#pragma once

#include "core/scene/math.hpp"

#include <optional>
#include <vector>

namespace vpfx {

enum class Block : std::uint8_t {
    Air,
    Grass,
    Dirt,
    Stone,
    Sand,
    Snow,
    Water,
    Log,
    Leaves,
    Planks,
    Roof,
    Lamp,
    Lava,
    Crystal
};

using Cell = std::array<int, 3>;

inline constexpr Vec3 usualView{100.5, 65.6, -40.5};
inline constexpr Vec3 caveView{122.5, 50.6, -40.5};

struct Glow {
    Vec3 position;
    Vec3 colour;
};

struct Hit {
    double distance; ///< In lengths of the ray's direction.
    Cell cell;
    std::size_t axis; ///< Of the face's normal.
    Block block;
};

/// A small block landscape: a meadow, a lake, a hut, trees, hills and mountains, and a cave underneath.
class World {
public:
    static const World& get();

    [[nodiscard]] Block at(const Cell& cell) const;
    /// Whether the sky is hidden by rock here.
    [[nodiscard]] bool isUnderground(const Cell& cell) const;
    /// The first face that the ray enters from the air.
    [[nodiscard]] std::optional<Hit> trace(Vec3 from, Vec3 direction) const;
    [[nodiscard]] const std::vector<Glow>& glows() const { return glows_; }

private:
    static constexpr Cell low{-92, 44, -168};
    static constexpr Cell size{224, 72, 256};
    static constexpr std::size_t levels = 8;

    World();
    static bool holds(const Cell& cell);
    static std::size_t indexOf(const Cell& cell);
    void put(const Cell& cell, Block block);
    void fill(const Cell& from, const Cell& to, Block block);
    void addGlow(const Cell& cell, Block block, Vec3 colour);
    void raiseGround();
    void plantTree(int x, int z);
    void buildHut();
    void digCave();
    void findSkylines();
    [[nodiscard]] int groundAt(int x, int z) const;

    std::vector<Block> blocks_;
    /// For each column, the lowest layer above all blocks of the square of 1, 2, 4 and so on columns that it lies in.
    /// Rays skip the air above that.
    std::vector<std::array<std::uint8_t, levels>> skylines_;
    std::vector<int> ground_;
    std::vector<Glow> glows_;
};

} // namespace vpfx
