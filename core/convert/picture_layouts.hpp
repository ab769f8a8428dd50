#pragma once

#include "core/convert/shader_drafts.hpp"

#include <set>

namespace vpfx::port {

// The game gives a shader no say in how an image is sampled, and has no targets that are a share of the screen. Where
// that matters, a sampler gets a companion, its *layout*, which goes wherever it goes, and each read of it calls a
// function that heeds both. So one text serves every pass, whatever each gives it.

/// How a picture lies in the image that a sampler shows.
struct PictureLayout {
    enum Kind {
        AsItIs,
        InCorner,      ///< At the bottom left of a target of the screen's size.
        Tiled,         ///< It repeats.
        TiledSmooth,   ///< Likewise, and is blended across the seam.
        OppositeDepth, ///< The game's depth runs the other way than the shader expects.
    };

    Kind kind = AsItIs;
    double scale = 1; ///< Of one in a corner.

    /// An expression of the type `layoutType`.
    [[nodiscard]] std::string glsl() const;
};

/// Those of one pass that are not as they are, by the names of their samplers.
using PictureLayouts = std::map<std::string, PictureLayout, std::less<>>;

inline constexpr std::string_view layoutType = "vpfx_Layout";
/// The layout of `InSampler` is `InSamplerLayout`.
inline constexpr std::string_view layoutSuffix = "Layout";
/// The function for `texture` is `vpfx_texture`.
inline constexpr std::string_view ownPrefix = "vpfx_";

/// Whether it is one of GLSL's functions that read a sampler, and one with a layout stands in for it.
bool hasLayoutVersion(std::string_view function);

/// Whether the layouts' include, or a layout's own name, could take this word.
bool isWordOfLayouts(std::string_view word);

/// An include with the type, and of the functions those that these texts call. It leaves out what no layout of these
/// kinds needs. A corner needs `ScreenSize`, which it does not declare.
std::string layoutFunctions(const ShaderTexts& texts, const std::set<PictureLayout::Kind>& kinds);

} // namespace vpfx::port
