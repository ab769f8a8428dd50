#include "core/scene/world_layers.hpp"

#include "core/text/strings.hpp"

#include <array>
#include <cmath>
#include <span>

namespace vpfx {

namespace {

/// A rectangle of one colour that faces the camera.
struct Patch {
    double left;
    double right;
    double bottom;
    double top;
    Vec3 colour;
    double alpha;
    double distance;
};

// In each list the nearest comes first.
constexpr auto creaturePatches = std::to_array<Patch>({{0.235, 0.255, 0.52, 0.54, {0.1, 0.1, 0.1}, 1, 4},
                                                       {0.285, 0.305, 0.52, 0.54, {0.1, 0.1, 0.1}, 1, 4},
                                                       {0.22, 0.32, 0.47, 0.57, {0.76, 0.6, 0.45}, 1, 4},
                                                       {0.17, 0.37, 0.32, 0.47, {0.55, 0.25, 0.2}, 1, 4},
                                                       {0.22, 0.262, 0.18, 0.32, {0.25, 0.2, 0.15}, 1, 4},
                                                       {0.278, 0.32, 0.18, 0.32, {0.25, 0.2, 0.15}, 1, 4}});
constexpr auto glassPatches = std::to_array<Patch>(
    {{-0.42, -0.14, 0.26, 0.54, {0.7, 0.2, 0.8}, 0.45, 3}, {-0.22, 0.2, 0.36, 0.64, {0.2, 0.5, 0.9}, 0.4, 5}});
constexpr auto itemPatches = std::to_array<Patch>({{-0.34, -0.26, 0.3, 0.38, {0.5, 0.9, 0.4}, 0.8, 3.5}});
constexpr auto particlePatches = std::to_array<Patch>({{-0.2, -0.17, 0.42, 0.45, {1, 0.7, 0.2}, 1, 2},
                                                       {-0.08, -0.055, 0.5, 0.525, {1, 0.5, 0.1}, 1, 2.5},
                                                       {0.02, 0.06, 0.58, 0.62, {0.3, 0.3, 0.3}, 0.6, 6}});
constexpr auto cloudPatches = std::to_array<Patch>({{-0.7, -0.25, 0.86, 0.92, {1, 1, 1}, 0.8, 150},
                                                    {-0.05, 0.3, 0.8, 0.84, {1, 1, 1}, 0.8, 180},
                                                    {0.45, 0.8, 0.88, 0.95, {1, 1, 1}, 0.8, 140}});
constexpr Vec3 teamColour{1, 0.67, 0};

std::optional<LayerPixel> nearestPatchAt(std::span<const Patch> patches, double across, double up) {
    const Patch* patch = findIf(patches, [&](const Patch& one) {
        return across >= one.left && across < one.right && up >= one.bottom && up < one.top;
    });
    return patch ? std::optional(LayerPixel{patch->colour * patch->alpha, patch->alpha, patch->distance})
                 : std::nullopt;
}

/// Thin streaks in columns, each column's at another height.
std::optional<LayerPixel> streakAt(double across, double up) {
    constexpr double columns = 14;
    constexpr double alpha = 0.5;
    const double column = std::floor(across * columns);
    const double along = up * 2.5 + column * 0.37;
    if (across * columns - column > 0.07 || along - std::floor(along) > 0.2)
        return std::nullopt;
    return LayerPixel{Vec3{0.4, 0.5, 0.9} * alpha, alpha, 3.2};
}

} // namespace

std::optional<LayerPixel> creaturePixelAt(double across, double up) {
    return nearestPatchAt(creaturePatches, across, up);
}

std::optional<LayerPixel> layerPixelAt(WorldLayer layer, double across, double up) {
    switch (layer) {
    case WorldLayer::Translucent: return nearestPatchAt(glassPatches, across, up);
    case WorldLayer::Items: return nearestPatchAt(itemPatches, across, up);
    case WorldLayer::Particles: return nearestPatchAt(particlePatches, across, up);
    case WorldLayer::Weather: return streakAt(across, up);
    case WorldLayer::Clouds: return nearestPatchAt(cloudPatches, across, up);
    case WorldLayer::Outline: break;
    }
    const std::optional<LayerPixel> creature = creaturePixelAt(across, up);
    return creature ? std::optional(LayerPixel{teamColour, 1, creature->distance}) : std::nullopt;
}

} // namespace vpfx
