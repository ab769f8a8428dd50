#pragma once

#include "core/profile/profile.hpp"
#include "core/profile/shaderc.hpp"

namespace vpfx {

inline constexpr std::string_view manifestName = "pack.json";
inline constexpr std::string_view usualGraphName = "post_effect/main.json";
inline constexpr std::string_view shadersFolder = "shaders/";
inline constexpr std::string_view mainTarget = "minecraft:main";
inline constexpr std::string_view sceneColorTarget = "minecraft:scene_color";
inline constexpr std::string_view sceneDepthTarget = "vulkanpostfx:scene_depth";
inline constexpr std::string_view shadowDepthTarget = "vulkanpostfx:shadow_depth";
inline constexpr std::string_view modNamespace = "vulkanpostfx";
inline constexpr std::string_view lightVolumeTexture = "colored_light_volume";
inline constexpr std::string_view builtinsBlock = "VpfxBuiltins";

/// A value in the `VpfxBuiltins` block.
struct BlockPart {
    std::string_view name;       ///< Its macro is `vpfx_` and this.
    std::string_view components; ///< Which components of its member.
    enum Kind { Plain, Flag, Unnamed } kind = Plain;
    std::string_view alias{}; ///< A second macro, without the prefix.
};

struct VectorMember {
    std::string_view name;
    std::vector<BlockPart> parts;
};

struct MatrixMember {
    std::string_view name;
    std::string_view alias; ///< A macro for it, if any.
};

/// One version of the VPFX mod on one version of the game.
struct VpfxProfile : Profile {
    std::vector<std::string_view> capabilities; ///< In the order in which the loader checks them.
    std::vector<std::string_view> lacks;        ///< The capabilities that no player has.
    std::vector<std::string_view> unselectableIds;
    std::vector<std::string_view> autoSkipWords;

    // The fallback back end, which is the game's own renderer.
    std::vector<std::string_view> notOnFallback; ///< The built-in targets that it does not supply.
    std::vector<std::string_view> idsThatBreakFallback;
    std::vector<std::string_view> fallbackTargetWords; ///< A target with one in its id forces a pack onto it.

    std::vector<std::string_view> preludeSwitches; ///< Text that keeps the prelude out of a shader.
    int firstVersionWithSample = 0;                ///< From here on `sample`, a variable in the prelude, is a keyword.
    std::size_t deepestInclude = 0;

    // The members of `VpfxBuiltins`, in order, and then those of `Globals` with their offsets.
    std::vector<VectorMember> vectors;
    std::vector<MatrixMember> matrices;
    std::vector<std::pair<std::string_view, std::size_t>> globalsOffsets;

    /// Where a member of `VpfxBuiltins` begins, in bytes.
    [[nodiscard]] std::size_t offsetOf(std::string_view member) const;
    [[nodiscard]] std::size_t offsetOf(const VectorMember& member, const BlockPart& part) const;
};

/// VPFX 1.15.7 on Minecraft 26.2.
const VpfxProfile& vpfxProfile();

/// Throws std::invalid_argument for a profile of another format.
const VpfxProfile& asVpfx(const Profile& profile);

/// What `pack.json` must switch on for a pass to use such an image; empty for a texture.
std::string_view capabilityFor(ImageKind kind);

// For making the profile.
std::vector<Builtin> vpfxBuiltins();
Prelude buildPrelude(const VpfxProfile& profile);

} // namespace vpfx
