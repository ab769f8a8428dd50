#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Calls `visit(link, binding)` for each sampler and block of each stage that compiled.
template <class Visit>
void eachBinding(const Facts& facts, Visit visit) {
    for (const Link& link : facts.links())
        for (const Binding& binding : link.bindings)
            visit(link, binding);
}

/// Calls `visit(link)` once for each pair of compiled shaders that share a pass.
template <class Visit>
void eachLinkedPair(const Facts& facts, Visit visit) {
    std::set<std::pair<const Shader*, const Shader*>> seen;
    for (const Link& link : facts.links())
        if (link.vertex && link.fragment && seen.emplace(link.vertex, link.fragment).second)
            visit(link);
}

/// Calls `visit(shader, isUsed)` for each `.vsh` and `.fsh` that the game reads, whether a pass uses it or not.
template <class Visit>
void eachStageFile(const Facts& facts, Visit visit) {
    for (const Shader& shader : facts.shaders.used)
        visit(shader, true);
    for (const Shader& shader : facts.shaders.unused)
        if (!shader.file.name().ends_with(".glsl") && isResourcePath(shader.file.name()) &&
            facts.pack.loadsEvenIfUnused(shader.file.name()))
            visit(shader, false);
}

/// The tokens of the statement in which the compiler found an error.
std::span<const glsl::Token> tokensOf(const Shader& shader, const CompileError& error);

/// Whether that statement holds the name.
bool mentions(const Shader& shader, const CompileError& error, std::string_view name);

/// The edits that give a symbol another name; none if that cannot be done for certain.
std::vector<Edit> renamed(const Shader& shader, const glsl::Symbol* symbol, const std::string& to);

/// A name like `wanted` that the shader does not have yet.
std::string freshName(const Shader& shader, std::string wanted);

/// Whether a declared name is one that the prelude already has.
bool collides(const Shader& shader, const glsl::Symbol& symbol, const Profile& profile);

} // namespace vpfx::rules
