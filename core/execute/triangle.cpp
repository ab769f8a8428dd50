#include "core/execute/triangle.hpp"

#include "core/scene/math.hpp"
#include "core/text/strings.hpp"

namespace vpfx::execute {

/// The inverse of the matrix of the corners' x, y and w gives each one's weight at any pixel, with no clipping.
Triangle::Triangle(const Position& position, Size size, Geometry geometry) : w(position[3]) {
    const auto corner = [&](std::size_t at) { return Vec3{position[0][at % 3], position[1][at % 3], w[at % 3]}; };
    const double volume = dot(corner(0), cross(corner(1), corner(2)));
    facesFront = volume > 0;
    isCulled = geometry.cullsClockwise && volume < 0;
    for (std::size_t at = 0; at < weights_.size(); ++at) {
        const Vec3 row = cross(corner(at + 1), corner(at + 2)) * (1 / volume);
        weights_[at] = {2 * row.x / size.width, 2 * row.y / size.height,
                        row.z - row.x - row.y + row.x / size.width + row.y / size.height};
    }
    depth = planeOf(position[2]);
    inverseW = planeOf({1, 1, 1});
    edges_.assign(weights_.begin(), weights_.end());
    if (geometry.isQuad)
        edges_ = {weights_[0], weights_[2], planeOf({0, 1, 1}), planeOf({1, 1, 0})};
    const Tile cornersOfTarget(std::array{0U, size.width - 1}, std::array{0U, size.height - 1});
    constexpr Mask firstBlock = 15;
    coversAll_ = (coverByEdges(cornersOfTarget) & firstBlock) == firstBlock;
}

Plane Triangle::planeOf(const Corners& values) const {
    Plane plane;
    for (std::size_t at = 0; at < values.size(); ++at) {
        plane.a += values[at] * weights_[at].a;
        plane.b += values[at] * weights_[at].b;
        plane.c += values[at] * weights_[at].c;
    }
    return plane;
}

Mask Triangle::coverByEdges(const Tile& tile) const {
    constexpr double slack = 1e-12;
    Mask covered = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const auto at = [&](const Plane& plane) { return plane.at(tile.x[lane], tile.y[lane]); };
        // A pixel exactly on an edge belongs to the triangle if that is a left edge, or a level one at its start.
        const bool within = !isCulled && allOf(edges_, [&](const Plane& edge) {
            const bool ownsEdge = edge.a > 0 || (edge.a == 0 && edge.b > 0);
            return at(edge) > (ownsEdge ? -slack : slack);
        });
        if (within && at(depth) >= -slack && at(depth) <= 1 + slack)
            covered |= maskOfLane(lane);
    }
    return covered;
}

} // namespace vpfx::execute
