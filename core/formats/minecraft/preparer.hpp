#pragma once

#include "core/formats/minecraft/resource_pack.hpp"
#include "core/glsl/lexer.hpp"
#include "core/shader/shader_format.hpp"

namespace vpfx::minecraft {

/// The file that an `#include` or a `#moj_import` names.
struct IncludePath {
    Span span;       ///< Inside the brackets or the quotes.
    bool isRelative; ///< To the file that has it, as only a `#moj_import` in quotes is.
};
/// Nothing if it names none.
std::optional<IncludePath> includePathOf(const glsl::Directive& directive, std::string_view text);

/// From a root.
std::string includedFile(std::string_view includer, std::string_view path, bool isRelative);

/// Puts a shader's text together as the pack's game does.
std::unique_ptr<ShaderPreparer> preparerFor(const ResourcePack& pack, const Limits& limits,
                                            Substitutions substitutions);

} // namespace vpfx::minecraft
