#include "core/scene/shading.hpp"

namespace vpfx {

namespace {

/// A block's colour at a spot of its face. `detail` fades the 16 by 16 pattern with distance, as mipmaps would.
Vec3 blockColour(const Hit& hit, Vec3 point, double detail) {
    const int u = floorToInt(point[hit.axis == 0 ? 2 : 0] * 16);
    const int v = floorToInt(point[hit.axis == 1 ? 2 : 1] * 16);
    const double speck = hashOf(u, v, hit.cell[hit.axis]) - 0.5;
    const double patch = hashOf(u >> 2, v >> 1, hit.cell[hit.axis]) - 0.5;
    const auto varied = [&](Vec3 colour, double amount) {
        return colour * (1 + amount * detail + 0.06 * (hashOf(hit.cell[0], hit.cell[1], hit.cell[2]) - 0.5));
    };
    constexpr Vec3 soil{0.53, 0.38, 0.26};
    switch (hit.block) {
    case Block::Grass:
        return hit.axis == 1 || (v & 15) > 11 + 3 * (hashOf(u, 0) - 0.5) ? varied({0.40, 0.62, 0.25}, speck * 0.3)
                                                                         : varied(soil, speck * 0.35);
    case Block::Dirt: return varied(soil, speck * 0.35);
    case Block::Sand: return varied({0.86, 0.81, 0.63}, speck * 0.14);
    case Block::Snow: return varied({0.95, 0.97, 1}, speck * 0.04);
    case Block::Log: return varied({0.41, 0.31, 0.19}, (hashOf(u, v >> 3) - 0.5) * 0.55);
    case Block::Leaves: return varied({0.21, 0.45, 0.15}, speck * 0.8);
    case Block::Planks: return varied({0.72, 0.57, 0.35}, (v & 3) == 0 ? -0.28 : patch * 0.16);
    case Block::Roof: return varied({0.63, 0.27, 0.21}, (v & 3) == 0 ? -0.25 : patch * 0.25);
    case Block::Lamp: return mix({1, 0.72, 0.34}, {1, 0.98, 0.82}, 0.6 + (hashOf(u >> 1, v >> 1) - 0.5) * detail);
    case Block::Lava: return mix({0.92, 0.3, 0.04}, {1, 0.8, 0.22}, 0.45 + patch * 0.9);
    case Block::Crystal: return mix({0.35, 0.75, 1}, {0.85, 1, 1}, 0.5 + speck * 0.8);
    default: return varied({0.51, 0.51, 0.53}, patch * 0.25 + speck * 0.1);
    }
}

/// How far the ray is from a body in the sky, measured so that the body is a square.
double squareDistance(Vec3 ray, Vec3 body) {
    const double toward = dot(ray, body);
    return toward <= 0 ? 1e9 : std::max(std::abs(ray.z), std::abs(dot(ray, {-body.y, body.x, 0}))) / toward;
}

} // namespace

Shading::Shading(const SceneValues& conditions)
    : now_(conditions), camera_(conditions.eye), skyColour_(conditions.vector("SkyColor")),
      fogColour_(conditions.vector("FogColor")), fogDistances_{conditions.number("FogStart"),
                                                               conditions.number("FogEnd"),
                                                               conditions.number("RenderDistanceFog"),
                                                               conditions.fields.at("RenderDistanceFog")[1]},
      rain_(std::clamp(conditions.number("RainStrength"), 0.0, 1.0)), time_(conditions.number("Time")),
      glows_(world_.glows()) {
    const Vec3 sunlight = mix({1.1, 0.86, 0.68}, {1, 1, 1}, ramp(0.1, 0.5, now_.sun.y));
    daylight_ = mix({0.17, 0.2, 0.33}, sunlight, now_.daylight) * (1 - 0.3 * rain_);
    if (now_.number("HeldLightEnabled") > 0.5)
        glows_.push_back({camera_, now_.vector("HeldLightColor") * now_.number("HeldLightIntensity")});
}

Vec3 Shading::sky(Vec3 ray) const {
    const double clear = 1 - rain_;
    Vec3 colour = mix(fogColour_, skyColour_, std::sqrt(ramp(0.02, 0.6, ray.y)));
    if (ray.y <= 0)
        return colour;
    const double star = hashOf(floorToInt(ray.x * 240), floorToInt(ray.y * 240), floorToInt(ray.z * 240));
    colour = colour + Vec3{0.8, 0.8, 0.9} * (ramp(0.9975, 1, star) * ramp(0.3, 0, now_.daylight) * clear);
    const double halo = ramp(0.55, 0, length(ray - now_.sun));
    colour = colour + Vec3{0.55, 0.38, 0.16} * (halo * halo * clear);
    colour = mix(colour, {1, 0.99, 0.86}, ramp(0.068, 0.062, squareDistance(ray, now_.sun)) * clear);
    if (squareDistance(ray, now_.moon) < 0.05)
        colour = mix(colour,
                     Vec3{0.88, 0.91, 1} * (hashOf(floorToInt(ray.y * 70), floorToInt(ray.z * 70)) < 0.25 ? 0.78 : 1),
                     clear);
    constexpr double cloudHeight = 128; // above the camera
    if (ray.y > 0.06) {
        const int x = floorToInt((camera_.x + ray.x * cloudHeight / ray.y + time_ * 0.6) / 24);
        const int z = floorToInt((camera_.z + ray.z * cloudHeight / ray.y) / 24);
        if (hashOf(x >> 1, z >> 2, 5) * 0.75 + hashOf(x, z, 6) * 0.25 > 0.7 - 0.25 * rain_)
            colour = mix(colour, daylight_ * (1 - 0.25 * rain_), 0.7 * ramp(0.1, 0.32, ray.y));
    }
    return colour;
}

Vec3 Shading::blockLight(Vec3 point) const {
    constexpr double reach = 14;
    Vec3 light;
    for (const Glow& glow : glows_) {
        const Vec3 offset = point - glow.position;
        if (dot(offset, offset) < reach * reach) {
            const double strength = 1 - length(offset) / reach;
            light = light + glow.colour * (strength * strength);
        }
    }
    return light;
}

double Shading::openness(const Hit& hit, const Cell& outside, Vec3 point) const {
    double open = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (axis == hit.axis)
            continue;
        const double along = point[axis] - hit.cell[axis];
        Cell beside = outside;
        beside[axis] += along < 0.5 ? -1 : 1;
        if (world_.at(beside) != Block::Air)
            open *= 1 - 0.6 * std::abs(along - 0.5);
    }
    return open;
}

Vec3 Shading::water(Vec3 point, Vec3 ray, Vec3 light) const {
    const double ripple = std::sin(point.x * 2.3 + time_ * 1.7 + 2 * std::sin(point.z * 1.1)) * 0.012;
    const Vec3 mirrored = normalised({ray.x, std::abs(ray.y) + 0.02 + ripple, ray.z + ripple * 0.5});
    const double glancing = std::pow(1 - std::abs(ray.y), 5);
    return mix(Vec3{0.15, 0.33, 0.72} * light * (1 + ripple * 5), sky(mirrored), 0.08 + 0.4 * glancing);
}

static double brightnessOfFace(std::size_t axis, Vec3 ray) {
    switch (axis) {
    case 0: return 0.68;
    case 2: return 0.82;
    default: return ray.y < 0 ? 1 : 0.55;
    }
}

Vec3 Shading::surface(const Hit& hit, Vec3 ray) const {
    const Vec3 point = camera_ + ray * hit.distance;
    Cell outside = hit.cell;
    outside[hit.axis] += ray[hit.axis] > 0 ? -1 : 1;
    const Vec3 ambient = world_.isUnderground(outside) ? Vec3{0.07, 0.07, 0.09} : daylight_;
    const Vec3 light = ambient + blockLight(point) * (1.1 - std::min(ambient.y, 1.0));
    const double facing = brightnessOfFace(hit.axis, ray);
    Vec3 colour = blockColour(hit, point, ramp(now_.screen.height / 10.0, now_.screen.height / 50.0, hit.distance));
    if (hit.block == Block::Water)
        colour = water(point, ray, light);
    else if (hit.block < Block::Lamp)
        colour = colour * light * (facing * openness(hit, outside, point));
    return mix(colour, fogColour_,
               std::max(ramp(fogDistances_[0], fogDistances_[1], hit.distance),
                        ramp(fogDistances_[2], fogDistances_[3], hit.distance)));
}

std::optional<double> Shading::streakAt(double u, double v) const {
    if (world_.isUnderground({floorToInt(camera_.x), floorToInt(camera_.y), floorToInt(camera_.z)}))
        return std::nullopt;
    const int column = floorToInt((u + v * 0.04) * 520);
    const double fall = v * 9 + std::fmod(time_, 1000) * 14 + hashOf(column, 7) * 50;
    return hashOf(column, floorToInt(fall), 8) < 0.09 * rain_ ? std::optional(fall - std::floor(fall)) : std::nullopt;
}

Vec3 Shading::rainOver(Vec3 colour, double u, double v) const {
    const std::optional<double> along = isRaining() ? streakAt(u, v) : std::nullopt;
    return along ? mix(colour, Vec3{0.72, 0.8, 1} * daylight_, 0.55 * (1 - *along)) : colour;
}

} // namespace vpfx
