#pragma once

#include "core/pack/pack.hpp"
#include "core/shader/prepared.hpp"
#include "core/shader/reflection.hpp"
#include "core/text/substitution.hpp"

namespace vpfx {

struct IncludeDirective {
    Span whole;
    Span path;
    bool isRelative = true; ///< Whether it may start at the folder of the file that has it.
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

/// What a format says about shaders: where they lie, and how their text is put together.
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
    [[nodiscard]] virtual std::string fileNamedBy(const Pack& pack, std::string_view reference, Stage stage) const = 0;

    [[nodiscard]] virtual std::vector<IncludeDirective> includesIn(std::string_view text) const = 0;
    /// The file that a directive in `includer` would name with this path.
    [[nodiscard]] virtual std::string fileIncludedBy(const Pack& pack, std::string_view includer,
                                                     const IncludeDirective& include, std::string_view path) const = 0;

    /// The pack and the limits must outlive it.
    [[nodiscard]] virtual std::unique_ptr<ShaderPreparer> preparer(const Pack& pack, const Limits& limits,
                                                                   Substitutions substitutions) const = 0;
};

} // namespace vpfx
