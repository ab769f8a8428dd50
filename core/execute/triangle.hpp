#pragma once

#include "core/execute/tile.hpp"
#include "core/render/plan.hpp"
#include <vector>

namespace vpfx::execute {

/// A value across a target: a x + b y + c, at the centre of the pixel x, y.
struct Plane {
    double a = 0;
    double b = 0;
    double c = 0;

    [[nodiscard]] double at(double x, double y) const { return a * x + b * y + c; }
};

/// A pass's one triangle, on its target.
class Triangle {
public:
    /// One value for each corner.
    using Corners = std::array<double, 3>;
    /// `gl_Position`'s x, y, z and w.
    using Position = std::array<Corners, 4>;

    /// For a quad, the fourth corner is taken to make a parallelogram.
    Triangle(const Position& position, Size size, Geometry geometry = {});

    /// Of the value over w. Divided by `inverseW`, it is the value in perspective.
    [[nodiscard]] Plane planeOf(const Corners& values) const;
    [[nodiscard]] Mask cover(const Tile& tile) const { return coversAll_ ? ~Mask{0} : coverByEdges(tile); }

    Corners w{};
    Plane depth{};
    Plane inverseW{};
    bool facesFront = false;
    bool isCulled = false;

private:
    [[nodiscard]] Mask coverByEdges(const Tile& tile) const;

    std::array<Plane, 3> weights_{}; ///< Of the corners, divided by w.
    std::vector<Plane> edges_;       ///< Each is positive on its inner side.
    bool coversAll_ = false;
};

} // namespace vpfx::execute
