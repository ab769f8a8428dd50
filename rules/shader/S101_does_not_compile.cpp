#include "rules/shader/compiler_words.hpp"
#include "rules/shader/driver_leniency.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

/// The compiler notices a missing `}` far below it, and then objects to everything.
const glsl::SyntaxError* unclosedBrace(const Shader& shader) {
    const auto says = [&](std::string_view part) {
        return anyOf(shader.errors, [&](const CompileError& error) { return error.says(part); });
    };
    const std::vector<glsl::SyntaxError>& own = shader.unit->errors;
    return says("syntax error") && !says("in comment") && !own.empty() &&
                   own.front().kind == glsl::SyntaxError::UnclosedBrace
               ? &own.front()
               : nullptr;
}

/// One past the last token of which the compiler complains because of this error.
std::size_t spoiltBy(const Shader& shader, const CompileError& error) {
    const auto* const* function =
        findIf(shader.unit->top, [&](const glsl::Node* node) { return node->last >= error.statement.begin; });
    return error.says("already has a body") && function ? (*function)->last + 1 : error.statement.end;
}

void checkDoesNotCompile(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        // After an error the compiler guesses, and complains of its own guess: in the rest of that statement, and
        // wherever a name that it made up is used again.
        std::set<std::string_view> madeUp;
        std::size_t spoiltUntil = 0;
        const CompileError* last = nullptr;
        bool isUpToDriver = false; // and then so is all that follows
        const glsl::SyntaxError* brace = unclosedBrace(shader);
        for (const CompileError& error : shader.errors) {
            if (brace && error.statement.end > brace->token && !error.isUnknownName()) {
                out.add(shader.originOf(shader.unit->tokens[brace->token]), "this `{{` is never closed")
                    .about(&error)
                    .help("add the `}}` that is missing at its end, or at the end of a block inside it");
                break;
            }
            const auto isMentioned = [&](std::string_view name) { return mentions(shader, error, name); };
            bool followsOn = last != nullptr;
            if (error.directive)
                followsOn = last && last->directive == error.directive;
            else if (error.statement.size() > 0)
                followsOn = error.statement.begin < spoiltUntil || anyOf(madeUp, isMentioned);
            isUpToDriver = isUpToDriver || (facts.pack.profile.isCompiledByDriver &&
                                            someDriversAccept(shader, error, facts.pack.profile));
            if (error.isUndeclared() || !followsOn) {
                Finding& finding = reportCompileError(facts, out, shader, error).about(&error);
                if (isUpToDriver)
                    finding.severity(Severity::Warning).inGame(upToDriver);
            }
            if (error.isUndeclared())
                madeUp.insert(error.entry.token);
            spoiltUntil = std::max(spoiltUntil, spoiltBy(shader, error));
            last = &error;
        }
    }
}

} // namespace

Rule doesNotCompile() {
    return {.code = "S101",
            .name = "does-not-compile",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A shader does not compile.",
            .inGame = notCompiled,
            .explanation = "The shader is compiled as the game compiles it: for Vulkan, with its includes and the "
                           "mod's built-in code. Vulkan's GLSL is stricter than OpenGL's: there is no `texture2D`, and "
                           "only samplers can be uniforms outside a block. To 26.2 Minecraft hands a resource pack's "
                           "shader to the player's OpenGL driver, and what only some drivers refuse is a warning.",
            .example = onePass({tintFile, "1.0, warmth, 1.0", "1.0, warmht, 1.0"}),
            .check = checkDoesNotCompile,
            .mishap = Mishap::NotCompiled};
}

} // namespace vpfx::rules
