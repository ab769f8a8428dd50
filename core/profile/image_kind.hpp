#pragma once

#include <cstdint>

namespace vpfx {

/// What a pass can read or write.
enum class ImageKind {
    Screen,
    SceneColor, ///< The screen as it was before the first pass.
    SceneDepth,
    ShadowDepth,
    LightVolume,
    Target,      ///< One of the pack's own.
    TargetDepth, ///< The depth buffer of one of those.
    Texture,
    ClearedDepth, ///< The screen's depth buffer, once the game has cleared it.
    Layer,        ///< One of the WorldLayers.
    LayerDepth,
};

constexpr bool isDepth(ImageKind kind) {
    return kind == ImageKind::SceneDepth || kind == ImageKind::ShadowDepth || kind == ImageKind::TargetDepth ||
           kind == ImageKind::ClearedDepth || kind == ImageKind::LayerDepth;
}

/// A part of the world that the game may draw into an image of its own.
enum class WorldLayer : std::uint8_t {
    Translucent,
    Items,
    Particles,
    Weather,
    Clouds,
    Outline, ///< The silhouettes of what glows.
};

/// How an image is read between its pixels, and outside it.
struct Filtering {
    bool linear = true;
    bool repeat = false;
};

} // namespace vpfx
