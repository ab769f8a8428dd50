#pragma once

// What the scene `layers` adds to the world: a thing for each WorldLayer, each at its own distance from the camera.
// They move with the camera, so that they are always in view.

#include "core/profile/image_kind.hpp"
#include "core/scene/math.hpp"

#include <optional>

namespace vpfx {

struct LayerPixel {
    Vec3 colour; ///< Multiplied by its alpha already.
    double alpha;
    double distance; ///< In blocks, along the camera's axis.
};

// `across` counts from the middle of the screen, and `up` from its bottom, both in its heights.

std::optional<LayerPixel> layerPixelAt(WorldLayer layer, double across, double up);
/// The creature that glows. It is solid, so it is part of the screen, and the layer of outlines has its shape.
std::optional<LayerPixel> creaturePixelAt(double across, double up);

} // namespace vpfx
