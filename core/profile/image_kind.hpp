#pragma once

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
};

constexpr bool isDepth(ImageKind kind) {
    return kind == ImageKind::SceneDepth || kind == ImageKind::ShadowDepth || kind == ImageKind::TargetDepth;
}

} // namespace vpfx
