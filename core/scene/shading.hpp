#pragma once

#include "core/scene/scene_values.hpp"
#include "core/scene/world.hpp"

namespace vpfx {

/// Colours the world as the game does before any pack runs: flat daylight with no cast shadows, dark creases, block
/// light and fog.
class Shading {
public:
    explicit Shading(const SceneValues& conditions);

    /// `ray` has length 1.
    [[nodiscard]] Vec3 sky(Vec3 ray) const;
    [[nodiscard]] Vec3 surface(const Hit& hit, Vec3 ray) const;
    /// Streaks in front of whatever is at this spot of the screen.
    [[nodiscard]] Vec3 rainOver(Vec3 colour, double u, double v) const;
    [[nodiscard]] bool isRaining() const { return rain_ > 0; }
    [[nodiscard]] bool hasRainAt(double u, double v) const { return isRaining() && streakAt(u, v).has_value(); }
    [[nodiscard]] Vec3 blockLight(Vec3 point) const;

private:
    /// How far along a streak of rain the spot is, from 0 to 1.
    [[nodiscard]] std::optional<double> streakAt(double u, double v) const;
    [[nodiscard]] Vec3 water(Vec3 point, Vec3 ray, Vec3 light) const;
    [[nodiscard]] double openness(const Hit& hit, const Cell& outside, Vec3 point) const;

    const World& world_ = World::get();
    const SceneValues& now_;
    Vec3 camera_;
    Vec3 skyColour_;
    Vec3 fogColour_;
    Vec3 daylight_;
    std::array<double, 4> fogDistances_;
    double rain_;
    double time_;
    std::vector<Glow> glows_;
};

} // namespace vpfx
