#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Calls `visit(pass, shader, reflection)` for each stage of each pass that compiled.
template <class Visit>
void eachCompiled(const Facts& facts, Visit visit) {
    for (const Pass& pass : facts.pack.passes)
        for (const ShaderReference& reference : pass.shaders)
            if (const Reflection* reflection = facts.reflection(pass, reference.stage))
                visit(pass, *facts.shaders.of(reference), *reflection);
}

/// Calls `visit(vertex, fragment)` once for each pair of compiled shaders that share a pass.
template <class Visit>
void eachLinkedPair(const Facts& facts, Visit visit) {
    std::set<std::pair<const Shader*, const Shader*>> seen;
    for (const Pass& pass : facts.pack.passes) {
        const Shader* vertex = facts.shaders.of(pass.shader(Stage::Vertex));
        const Shader* fragment = facts.shaders.of(pass.shader(Stage::Fragment));
        if (vertex && fragment && vertex->reflection() && fragment->reflection() &&
            seen.emplace(vertex, fragment).second)
            visit(*vertex, *fragment);
    }
}

/// Calls `visit(shader, isUsed)` for each `.vsh` and `.fsh` that the game reads, whether a pass uses it or not.
template <class Visit>
void eachStageFile(const Facts& facts, Visit visit) {
    for (const Shader& shader : facts.shaders.used)
        visit(shader, true);
    for (const Shader& shader : facts.shaders.unused)
        if (!shader.file.name().ends_with(".glsl") && isResourcePath(shader.file.name()))
            visit(shader, false);
}

/// Whether each input has a usable name of its own, so that matching them with samplers means something. With hundreds
/// of inputs it does not, and G115 says so.
bool hasSoundInputs(const Pass& pass);

/// Whether the statement in which the compiler found this error holds the name.
bool mentions(const Shader& shader, const CompileError& error, std::string_view name);

/// For each token, whether it lies inside an `#if` other than an include guard, and so may be switched off.
std::vector<bool> conditionalTokens(const std::vector<Token>& tokens);

/// The edits that give these tokens another name.
std::vector<Change> renameTokens(const Shader& shader, Span range, std::string_view from, const std::string& to);

/// A cause shared by every finding of a rule at one place.
inline std::string causeAt(const Finding& finding) {
    return fmt::format("{} {} {}", finding.rule->code, fmt::ptr(finding.origin.place.file),
                       finding.origin.place.span.value_or(Span{}).begin);
}

} // namespace vpfx::rules
