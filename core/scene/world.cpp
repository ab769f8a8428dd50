#include "core/scene/world.hpp"

#include <bit>
#include <limits>

namespace vpfx {

namespace {

constexpr int waterLevel = 61; // the top block of the lake
constexpr int meadowLevel = 63;

double smoothNoise(double x, double z) {
    const int i = floorToInt(x);
    const int j = floorToInt(z);
    const auto ease = [](double t) { return t * t * (3 - 2 * t); };
    const double u = ease(x - i);
    return std::lerp(std::lerp(hashOf(i, j), hashOf(i + 1, j), u), std::lerp(hashOf(i, j + 1), hashOf(i + 1, j + 1), u),
                     ease(z - j));
}

// Noise is slow, so each of these leaves it out where it would be multiplied by zero.

double mountainsAt(int x, int z, double ahead, double aside) {
    const double rise = ramp(55, 135, ahead);
    if (rise == 0)
        return 0;
    // A valley runs west, so that the low sun and moon stay in sight.
    const double offCentre = std::abs(aside + 2);
    const double valley = offCentre >= 60 ? 1 : ramp(6, 60, offCentre + 14 * smoothNoise(x / 23.0, 7));
    return (smoothNoise(x / 37.0 + 5, z / 37.0) * 34 + smoothNoise(x / 11.0, z / 11.0) * 9 + 4) * rise *
           (0.12 + 0.88 * valley);
}

/// From 0 on land to 1 at its full depth.
double lakeAt(int x, int z, double ahead, double aside) {
    const double along = (ahead - 36) / 31;
    const double across = (aside - 3 + 0.1 * ahead) / 12.5;
    if (along * along + across * across > 2)
        return 0;
    return ramp(1.2, 0.72, std::hypot(along, across) + 0.22 * smoothNoise(x / 6.0, z / 6.0) - 0.1);
}

int heightAt(int x, int z) {
    const double ahead = usualView.x - x;
    const double aside = z - usualView.z;
    const double hills = (smoothNoise(x / 19.0, z / 19.0) * 9 + smoothNoise(x / 7.0, z / 7.0) * 2.5 - 3) *
                         ramp(9, 34, std::hypot(ahead, aside));
    const double wild = ramp(6, 16, std::hypot(x - 85, z + 54)); // the hut stands on level ground
    return floorToInt(std::lerp(meadowLevel + 0.5 + hills * wild + mountainsAt(x, z, ahead, aside), waterLevel - 3.0,
                                lakeAt(x, z, ahead, aside)));
}

Block surfaceAt(int x, int z, int height) {
    const double rough = height > 84 - 6 ? height + 6 * smoothNoise(x / 5.0, z / 5.0) : height;
    if (height <= waterLevel)
        return Block::Sand;
    if (rough > 97)
        return Block::Snow;
    return rough > 84 ? Block::Stone : Block::Grass;
}

} // namespace

const World& World::get() {
    static const World world;
    return world;
}

World::World()
    : blocks_(std::size_t{1} * size[0] * size[1] * size[2]), skylines_(blocks_.size() / size[1]),
      ground_(std::size_t{1} * size[0] * size[2]) {
    raiseGround();
    for (int x = low[0] + 4; x < 76; x += 7)
        for (int z = low[2] + 4; z < low[2] + size[2] - 8; z += 7)
            if (hashOf(x, z, 1) < 0.34 && std::abs(z - usualView.z) > 15)
                plantTree(x + floorToInt(hashOf(x, z, 2) * 4), z + floorToInt(hashOf(x, z, 3) * 4));
    plantTree(91, -32);
    plantTree(79, -28);
    buildHut();
    digCave();
    findSkylines();
}

void World::findSkylines() {
    for (std::size_t level = 1; level < levels; ++level) {
        const std::size_t across = (std::size_t{size[2]} >> level) + 1;
        const auto squareOf = [&](std::size_t column) {
            return (column / size[2] >> level) * across + (column % size[2] >> level);
        };
        std::vector<std::uint8_t> highest(squareOf(skylines_.size() - 1) + 1);
        for (std::size_t column = 0; column < skylines_.size(); ++column)
            highest[squareOf(column)] = std::max(highest[squareOf(column)], skylines_[column][0]);
        for (std::size_t column = 0; column < skylines_.size(); ++column)
            skylines_[column][level] = highest[squareOf(column)];
    }
}

bool World::holds(const Cell& cell) {
    const auto within = [&](std::size_t axis) {
        return cell[axis] >= low[axis] && cell[axis] < low[axis] + size[axis];
    };
    return within(0) && within(1) && within(2);
}

std::size_t World::indexOf(const Cell& cell) {
    return static_cast<std::size_t>(((cell[0] - low[0]) * size[2] + cell[2] - low[2])) * size[1] +
           static_cast<std::size_t>(cell[1] - low[1]);
}

Block World::at(const Cell& cell) const {
    return holds(cell) ? blocks_[indexOf(cell)] : Block::Air;
}

int World::groundAt(int x, int z) const {
    return holds({x, low[1], z}) ? ground_[indexOf({x, low[1], z}) / size[1]] : low[1];
}

bool World::isUnderground(const Cell& cell) const {
    return cell[1] < groundAt(cell[0], cell[2]);
}

void World::put(const Cell& cell, Block block) {
    if (!holds(cell))
        return;
    blocks_[indexOf(cell)] = block;
    std::uint8_t& skyline = skylines_[indexOf(cell) / size[1]][0];
    skyline = std::max(skyline, static_cast<std::uint8_t>(cell[1] - low[1] + 1));
}

void World::fill(const Cell& from, const Cell& to, Block block) {
    const int bottom = std::max(from[1], low[1]);
    const int top = std::min(to[1], low[1] + size[1] - 1);
    for (int x = from[0]; x <= to[0] && bottom <= top; ++x) {
        for (int z = from[2]; z <= to[2]; ++z) {
            if (!holds({x, top, z}))
                continue;
            std::fill_n(&blocks_[indexOf({x, bottom, z})], top - bottom, block);
            put({x, top, z}, block); // which raises the skyline
        }
    }
}

void World::addGlow(const Cell& cell, Block block, Vec3 colour) {
    put(cell, block);
    glows_.push_back({{cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5}, colour});
}

void World::raiseGround() {
    for (int x = low[0]; x < low[0] + size[0]; ++x) {
        for (int z = low[2]; z < low[2] + size[2]; ++z) {
            const int height = ground_[indexOf({x, low[1], z}) / size[1]] = heightAt(x, z);
            const Block top = surfaceAt(x, z, height);
            fill({x, low[1], z}, {x, height - 3, z}, Block::Stone);
            fill({x, height - 2, z}, {x, height - 1, z}, top == Block::Grass ? Block::Dirt : top);
            put({x, height, z}, top);
            fill({x, height + 1, z}, {x, waterLevel, z}, Block::Water);
        }
    }
}

static int squaredRadiusOfLeaves(int aboveTrunk) {
    if (aboveTrunk < 0)
        return 6;
    return aboveTrunk == 0 ? 3 : 2;
}

void World::plantTree(int x, int z) {
    const int ground = groundAt(x, z);
    if (at({x, ground, z}) != Block::Grass)
        return;
    const int top = ground + 5 + floorToInt(hashOf(x, z, 4) * 2);
    for (int y = top - 2; y <= top + 1; ++y)
        for (int dx = -2; dx <= 2; ++dx)
            for (int dz = -2; dz <= 2; ++dz)
                if (dx * dx + dz * dz < squaredRadiusOfLeaves(y - top) + 2.4 * hashOf(x + dx, y, z + dz))
                    put({x + dx, y, z + dz}, Block::Leaves);
    fill({x, ground + 1, z}, {x, top - 1, z}, Block::Log);
}

void World::buildHut() {
    constexpr int floor = meadowLevel;
    fill({80, floor - 2, -58}, {88, floor, -50}, Block::Grass);
    fill({81, floor + 1, -57}, {87, floor + 4, -51}, Block::Planks);
    for (const int x : {81, 87})
        for (const int z : {-57, -51})
            fill({x, floor + 1, z}, {x, floor + 4, z}, Block::Log);
    for (int step = 0; step < 4; ++step)
        fill({80 + step, floor + 5 + step, -58 + step}, {88 - step, floor + 5 + step, -50 - step}, Block::Roof);
    fill({87, floor + 1, -54}, {87, floor + 2, -54}, Block::Roof); // the door
    addGlow({84, floor + 2, -51}, Block::Lamp, {1, 0.7, 0.36});
    fill({92, floor - 2, -46}, {92, floor + 1, -46}, Block::Log);
    addGlow({92, floor + 2, -46}, Block::Lamp, {1.2, 0.85, 0.45});
    addGlow({58, groundAt(58, -26) + 2, -26}, Block::Lamp, {1.2, 0.85, 0.45});
    put({58, groundAt(58, -26) + 1, -26}, Block::Log);
}

void World::digCave() {
    constexpr int floor = 48;
    for (int x = 92; x < 128; ++x) {
        for (int z = -54; z < -28; ++z) {
            const double across =
                (z + 41 + (122 - x) * 0.12) / (4.5 + 4 * smoothNoise(x / 6.0, 3) + 3 * ramp(120, 108, x));
            const double room = (1 - across * across) * ramp(91, 97, x);
            const int bottom = floor + floorToInt((1 - room) * 2.5 + smoothNoise(x / 3.0, z / 3.0) * 0.9);
            const int roof =
                floor + floorToInt(std::sqrt(std::max(room, 0.0)) * (6 + 3 * smoothNoise(x / 2.5, z / 2.5)));
            fill({x, bottom + 1, z}, {x, roof, z}, Block::Air);
            if (std::hypot((x - 113) / 1.4, z + 42.5) < 2.6)
                put({x, floor, z}, Block::Lava);
        }
    }
    fill({108, floor, -38}, {108, floor + 9, -38}, Block::Stone);
    glows_.push_back({{113.5, floor + 1.5, -42}, {1.5, 0.62, 0.2}});
    addGlow({101, floor + 2, -44}, Block::Crystal, {0.35, 0.8, 1.5});
    put({101, floor + 1, -44}, Block::Crystal);
    addGlow({116, floor + 2, -36}, Block::Lamp, {0.8, 0.6, 0.35});
}

std::optional<Hit> World::trace(Vec3 from, Vec3 direction) const {
    constexpr double nudge = 1e-7;
    constexpr double never = std::numeric_limits<double>::infinity();
    const Vec3 pace{1 / direction.x, 1 / direction.y, 1 / direction.z};
    double distance = 0;
    double leaves = never;
    std::size_t axis = 1;
    for (std::size_t a = 0; a < 3; ++a) {
        const double first = (low[a] - from[a]) * pace[a];
        const double second = (low[a] + size[a] - from[a]) * pace[a];
        if (std::min(first, second) > distance) {
            distance = std::min(first, second);
            axis = a;
        }
        leaves = std::min(leaves, std::max(first, second));
    }
    const std::array<int, 3> rises{pace.x > 0, pace.y > 0, pace.z > 0};
    for (bool inAir = distance > 0; distance < leaves && leaves < never;) {
        const Vec3 point = from + direction * (distance + nudge);
        const Cell cell{floorToInt(point.x), floorToInt(point.y), floorToInt(point.z)};
        if (!holds(cell))
            break;
        const int x = cell[0] - low[0];
        const int y = cell[1] - low[1];
        const int z = cell[2] - low[2];
        const std::array<std::uint8_t, levels>& skyline =
            skylines_[static_cast<std::size_t>(x) * size[2] + static_cast<std::size_t>(z)];
        // The skylines rise with the level, so the top bit of each byte of this difference says whether y is above it.
        const std::uint64_t above =
            ((static_cast<std::uint64_t>(y) | 0x80U) * 0x0101010101010101U - std::bit_cast<std::uint64_t>(skyline)) &
            0x8080808080808080U;
        const Block block = above != 0 ? Block::Air : blocks_[indexOf(cell)];
        if (block != Block::Air && inAir)
            return Hit{distance, cell, axis, block};
        inAir = block == Block::Air;
        const auto level = static_cast<std::size_t>(std::bit_width(above | 0x80U) / 8 - 1);
        const int endOfAir = rises[1] != 0 ? size[1] : skyline[level];
        const int layer = above == 0 ? y + rises[1] : endOfAir;
        const double acrossX = (low[0] + (((x >> level) + rises[0]) << level) - from.x) * pace.x;
        const double acrossY = (low[1] + layer - from.y) * pace.y;
        const double acrossZ = (low[2] + (((z >> level) + rises[2]) << level) - from.z) * pace.z;
        const double first = std::min(never, acrossX);
        const double second = std::min(first, acrossY);
        const std::size_t soonerOfXAndY = acrossY < first ? 1 : 0;
        axis = acrossZ < second ? 2 : soonerOfXAndY;
        distance = std::max(std::min(second, acrossZ), distance + nudge);
    }
    return std::nullopt;
}

} // namespace vpfx
