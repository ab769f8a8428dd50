#pragma once

#include "core/pack/pack.hpp"
#include "core/shader/prepared.hpp"
#include "core/shader/reflection.hpp"
#include "core/text/substitution.hpp"

namespace vpfx {

struct IncludeDirective {
    Span whole;
    Span path;
};

/// Makes the text that the game would hand to its compiler. One serves a whole pack, and counts its work against the
/// limits.
class ShaderPreparer {
public:
    ShaderPreparer() = default;
    ShaderPreparer(const ShaderPreparer&) = delete;
    ShaderPreparer& operator=(const ShaderPreparer&) = delete;
    virtual ~ShaderPreparer() = default;

    virtual Prepared prepare(const Source& root) = 0;
};

/// How the game connects one input of a fragment shader.
struct Wire {
    const Varying* input;
    const Varying* namesake; ///< The vertex output that the author meant.
    std::uint32_t meantLocation;
    std::uint32_t location; ///< Of the vertex output that it gets.
};

/// How the two stages of a pass meet.
struct StageLink {
    std::vector<Wire> wires{};
    std::vector<const Varying*> unmatched{}; ///< Fragment inputs that no vertex output feeds.
    // Where the game puts each stage's `in` and `out` variables.
    std::vector<Slot> vertexLocations{};
    std::vector<Slot> fragmentLocations{};
};

/// What a format says about shaders: where they lie, how their text is put together, and how two stages link.
class ShaderFormat {
public:
    ShaderFormat() = default;
    ShaderFormat(const ShaderFormat&) = delete;
    ShaderFormat& operator=(const ShaderFormat&) = delete;
    virtual ~ShaderFormat() = default;

    /// Whether a shader could include this file, whatever its ending.
    [[nodiscard]] virtual bool isInShaderFolder(std::string_view file) const = 0;
    /// Whether the game reads this file as GLSL, even if nothing uses it.
    [[nodiscard]] virtual bool isShaderSource(std::string_view file) const = 0;
    /// The file that a pass means by `space:path`.
    [[nodiscard]] virtual std::string fileNamedBy(std::string_view reference, Stage stage) const = 0;

    [[nodiscard]] virtual std::vector<IncludeDirective> includesIn(std::string_view text) const = 0;
    /// The file that a directive in `includer` names.
    [[nodiscard]] virtual std::string fileIncludedBy(std::string_view includer, std::string_view path) const = 0;

    /// The pack and the limits must outlive it.
    [[nodiscard]] virtual std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                                   Substitutions substitutions) const = 0;
    [[nodiscard]] virtual StageLink link(const Reflection& vertex, const Reflection& fragment) const = 0;
};

} // namespace vpfx
