#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/runtime/prelude.hpp"
#include "core/runtime/reference.hpp"

namespace vpfx {

inline constexpr std::string_view manifestName = "pack.json";
inline constexpr std::string_view usualGraphName = "post_effect/main.json";
inline constexpr std::string_view mainTarget = "minecraft:main";
inline constexpr std::string_view sceneColorTarget = "minecraft:scene_color";
inline constexpr std::string_view sceneDepthTarget = "vulkanpostfx:scene_depth";
inline constexpr std::string_view shadowDepthTarget = "vulkanpostfx:shadow_depth";
inline constexpr std::string_view modNamespace = "vulkanpostfx";
inline constexpr std::string_view lightVolumeTexture = "colored_light_volume";
inline constexpr std::string_view builtinsBlock = "VpfxBuiltins";
inline constexpr std::string_view globalsBlock = "Globals";
inline constexpr std::string_view samplerInfoBlock = "SamplerInfo";
inline constexpr std::string_view samplerSuffix = "Sampler";

struct BuiltinTarget {
    std::string_view id;
    std::string_view capability;
    bool onFallback; ///< Whether the PostChain back end supplies it.

    [[nodiscard]] bool isDepth() const { return capability != "scene_color"; }
};

/// A value in the `VpfxBuiltins` block.
struct Lane {
    std::string_view name;  ///< Its macro is `vpfx_` and this.
    std::string_view parts; ///< Which components of its member.
    enum Kind { Plain, Flag, Unnamed } kind = Plain;
    std::string_view alias{}; ///< A second macro, without the prefix.
};

struct VectorMember {
    std::string_view name;
    std::vector<Lane> lanes;
};

struct MatrixMember {
    std::string_view name;
    std::string_view alias; ///< A macro for it, if any.
};

/// A file that `#moj_import <minecraft:...>` can name.
struct GameImport {
    std::string_view file;
    std::string_view block; ///< The uniform block that it declares, if known.
    std::string_view text;  ///< Empty where its contents are not known.
    int version = 0;
};

/// Where the game's compiler has other limits than glslang's defaults.
struct CompilerLimits {
    int drawBuffers;
    int textureUnits; ///< In each stage.
    int vertexAttributes;
    int fragmentUniformVectors;
    int varyingVectors;
    int textureCoordinates;
};

/// Everything about one version of the mod and the game that is data.
struct Profile {
    std::string_view name;
    std::string_view howToPlay;                 ///< With a finished zip.
    std::vector<std::string_view> capabilities; ///< In the order in which the loader checks them.
    std::vector<std::string_view> lacks;
    std::vector<BuiltinTarget> builtinTargets;
    std::vector<std::string_view> unselectableIds;
    std::vector<std::string_view> idsThatBreakFallback;
    std::vector<std::string_view> autoSkipWords;
    std::vector<std::string_view> fallbackTargetWords;
    std::vector<std::string_view> preludeSwitches; ///< Text that keeps the prelude out of a shader.
    std::vector<VectorMember> vectors;
    std::vector<MatrixMember> matrices;
    std::vector<GameImport> imports;
    std::vector<std::pair<std::string_view, std::size_t>> globalsOffsets;
    std::vector<std::string_view> newerExtensions; ///< Known to the game's glslang, but not to every one we build with.
    std::string_view injectedDefines;
    std::size_t deepestInclude;
    std::size_t promisedSamplers;
    int lowestVersion;
    int firstVersionWithSample; ///< From here on `sample`, a variable in the prelude, is a keyword.
    CompilerLimits compilerLimits;
    int compilerRelease;                          ///< The major version of the game's glslang.
    std::vector<std::string_view> newerFunctions; ///< Built in under an extension there, but not in an older glslang.
    std::vector<std::string_view> takenFunctions; ///< Which it lets no shader define, though an older one does.
    std::size_t promisedVaryings;
    unsigned shadowMapSize;
    std::vector<Builtin> reference;
    Prelude prelude{};

    /// By either of its names.
    [[nodiscard]] const Builtin* offers(std::string_view builtinName) const;

    [[nodiscard]] const BuiltinTarget* builtin(std::string_view id) const;
};

/// The profile of settings that name no other.
const Profile& defaultProfile();

/// For a worker, which is told only the name. Throws std::invalid_argument.
const Profile& profileNamed(std::string_view name);

bool isPackId(std::string_view text);
bool isTargetId(std::string_view text);
bool isIdentifier(std::string_view text);

/// Whether the game's resource manager can find a file at this path.
bool isResourcePath(std::string_view text);

/// Likewise, and a file that is written there stays inside the pack's folder, and is not hidden.
bool isPathForNewFile(std::string_view text);

/// The text in lower case, with `_` for each run of characters that `isResourcePath` refuses.
std::string asResourcePath(std::string_view text);

/// A valid pack id as close to the text as can be.
std::string asPackId(std::string_view text);

} // namespace vpfx
