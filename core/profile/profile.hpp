#pragma once

#include "core/profile/builtin.hpp"
#include "core/profile/compiler_limits.hpp"
#include "core/profile/image_kind.hpp"
#include "core/profile/load_order.hpp"
#include "core/profile/names.hpp"
#include "core/profile/prelude.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace vpfx {

class Format;

/// A name by which a graph reads or writes an image of the game's.
struct BuiltinImage {
    std::string_view name;
    ImageKind kind;
    WorldLayer layer{}; ///< For one of that kind.
};

/// One of the game's own include files.
struct GameImport {
    std::string_view file;
    std::string_view block; ///< The uniform block that it declares, if known.
    std::string_view text;  ///< Empty where its contents are not known.
    int version = 0;        ///< Of GLSL, to which it raises the shader that takes it in.
    bool isPartial = false; ///< It holds more than `text`.
};

/// A uniform block that the game fills afresh for each frame.
struct FrameBlock {
    struct Member {
        std::string field; ///< Of the scene's SceneValues.
        std::size_t offset = 0;
        bool isWhole = false;
        std::size_t firstComponent = 0;
        std::size_t components = 16; ///< At most.
        std::string name{};          ///< In GLSL, if authors write the block out.

        void fields(auto& io) { io(field, offset, isWhole, firstComponent, components); }
    };

    std::string_view name;
    std::size_t size = 0;
    std::vector<Member> members;

    void fields(auto& io) { io(size, members); }
};

/// How the game hands its world to the first pass.
struct SceneConventions {
    bool isDepthReversed = true;   ///< Near is 1 and the sky 0. If not, it is the other way round.
    bool isSkyClear = false;       ///< The screen's alpha is 0 there.
    bool keepsLayersApart = false; ///< The screen lacks the WorldLayers, which the passes merge.

    [[nodiscard]] float depthOfSky() const { return isDepthReversed ? 0 : 1; }
};

/// How the game decides which vertex output a fragment input gets.
enum class Wiring {
    ByOrder, ///< It numbers them afresh, whatever the text says.
    ByName,
    ByLocation,
};

/// What advice tells an author to write.
struct AdvisedCode {
    std::string_view screenSize;
    std::string_view pixelStep;
    std::string_view builtinValue; ///< Any one, as an example.
    std::string_view vertexIndex;
    std::string_view globalsImport;
};

/// The facts about one version of the game, for one format of pack. Code that serves every format reads these, and
/// never asks which version or format it has.
struct Profile {
    const Format* format = nullptr;
    std::string_view name;
    std::string_view version;  ///< As `--game` takes it. Empty for a format that has only one.
    std::string_view backEnd;  ///< What tells it from another profile of that version, such as "Vulkan".
    bool hasValidator = false; ///< Whether the game checks a pack as it lists it, and logs a code.
    AdvisedCode advised;

    // What a pass is given.
    std::vector<BuiltinImage> builtinTargets; ///< The first of each kind is its usual name.
    std::vector<BuiltinImage> builtinTextures;
    std::vector<FrameBlock> frameBlocks;
    std::string_view sizesBlock; ///< It holds the size of the pass's output, and then of each input.
    std::size_t promisedSamplers = 0;
    std::size_t promisedVaryings = 0;
    unsigned shadowMapSize = 0;
    SceneConventions conventions;
    bool drawsQuad = false;                      ///< Two triangles of four corners, in place of one.
    std::vector<std::string_view> unknownBlocks; ///< The game fills them, but with what is not known here.
    Wiring wiring = Wiring::ByOrder;
    std::string_view usualNamespace;  ///< Of an id that names none; empty if each must.
    bool hidesBuiltinTargets = false; ///< Behind a declared one of the same id.
    bool checksInputNames = false;    ///< Whether it refuses one that could be no name in GLSL.
    bool replacesBadTextures = false; ///< With a pattern in magenta and black.

    // What a shader is given.
    Prelude prelude;
    std::string_view injectedDefines; ///< The lines that the game puts in after the first.
    std::vector<GameImport> imports;
    std::vector<std::string_view> ownDirectives; ///< Those that the game knows, and GLSL does not.
    std::vector<Builtin> builtins;
    std::string_view builtinPrefix;                             ///< A built-in value is this and its field's name,
    std::map<std::string_view, std::string_view> fieldsByAlias; ///< unless it is one of these.

    // The game's compiler.
    /// The GPU's driver gets the text, so our compiler only stands in for it. What a shader does not use is dropped.
    bool isCompiledByDriver = false;
    bool assignsLocations = true; ///< To an `in` or `out` that has none.
    /// The first profile with the same limits and prelude, so that the two share what was compiled.
    std::string_view compilesLike;
    CompilerLimits compilerLimits{};
    int compilerRelease = 0;                       ///< The major version of its glslang.
    int lowestVersion = 0;                         ///< Of GLSL.
    std::vector<std::string_view> newerExtensions; ///< Known to it, but not to every glslang that we build with.
    std::vector<std::string_view> newerFunctions;  ///< Built in under an extension there, but not in an older glslang.
    std::vector<std::string_view> takenFunctions;  ///< Which it lets no shader define, though an older one does.

    std::vector<std::string_view> functionsSomeLack; ///< It compiles them, and some drivers then refuse them.

    LoadOrder shaderLoading; ///< When the game's loader begins to read shaders.

    /// By either of its names; null if there is none.
    [[nodiscard]] const Builtin* findBuiltin(std::string_view builtinName) const;
    [[nodiscard]] const BuiltinImage* builtinTarget(std::string_view id) const;
    [[nodiscard]] const BuiltinImage* builtinTexture(std::string_view id) const;
    [[nodiscard]] const FrameBlock* frameBlock(std::string_view blockName) const;
    /// The id as it is, unless it has none and may go without.
    [[nodiscard]] std::string withNamespace(std::string_view id) const;
    /// The usual name of a built-in target or texture; empty if this game has none of the kind.
    [[nodiscard]] std::string nameOf(ImageKind kind) const;
    /// The field of a scene's SceneValues that a built-in value shows, by any of its names in GLSL.
    [[nodiscard]] std::string fieldOf(std::string_view uniform) const;
};

/// Each once, in the order of the games.
std::vector<std::string> versionsOf(const std::vector<const Profile*>& games);

// These two are defined beside the list of formats, in core/formats/formats.cpp.

/// That of the first format.
const Profile& defaultProfile();
/// For a worker, which is told only the name. Throws std::invalid_argument.
const Profile& profileNamed(std::string_view name);

} // namespace vpfx
