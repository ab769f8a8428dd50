#pragma once

#include "core/execute/pass_runner.hpp"
#include "core/render/cost.hpp"

namespace vpfx::execute {

/// A tile of a sampled surface.
struct SampledTile {
    Tile tile;
    std::span<const float> columnShares;
    std::span<const float> rowShares;

    /// How much of the surface a lane that lies within it stands for.
    [[nodiscard]] double shareOf(std::size_t lane) const {
        return columnShares[Tile::columnOf(lane)] * rowShares[Tile::rowOf(lane)];
    }
};

/// They must not outlive the surface.
std::vector<SampledTile> tilesOf(const Surface& surface);

/// Runs a pass for the sample that its target keeps, and tells `afterTile` of each tile. It stops early where the pass
/// is sure to be twice too heavy, and its cost then says so.
Cost shadeSample(PassRunner& runner, Surface& target, Size screen,
                 const std::function<void(const SampledTile&, const Shaded&)>& afterTile);

/// In place of a pass that the device cannot run.
void standIn(Surface& target);

} // namespace vpfx::execute
