#include "rules/shader/compiler_words.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkDoesNotCompile(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        // After an error the compiler guesses, and complains of its own guess: in the rest of that statement, and
        // wherever a name that it made up is used again.
        std::set<std::string_view> madeUp;
        std::size_t spoiltUntil = 0;
        bool any = false;
        for (const CompileError& error : shader.errors()) {
            const bool placed = error.statement.size() > 0;
            const bool fresh =
                error.isUndeclared() || (error.isUnknownName() && error.entry.token.starts_with("texture2D"));
            const bool followsOn =
                placed ? error.statement.begin < spoiltUntil ||
                             anyOf(madeUp, [&](std::string_view name) { return mentions(shader, error, name); })
                       : any;
            if (fresh || !followsOn)
                reportCompileError(out, shader, error).about(&error);
            if (error.isUndeclared())
                madeUp.insert(error.entry.token);
            spoiltUntil = std::max(spoiltUntil, error.statement.end);
            any = true;
        }
    }
}

} // namespace

Rule doesNotCompile() {
    return {.code = "S101",
            .name = "does-not-compile",
            .severity = Severity::Error,
            .summary = "A shader does not compile.",
            .inGame = notCompiled,
            .explanation = "The shader is compiled as the game compiles it: for Vulkan, with its includes and the "
                           "mod's built-in code. Vulkan's GLSL is stricter than OpenGL's: `texture2D`, `gl_FragColor` "
                           "and uniforms outside a block (other than samplers) are gone.",
            .example = onePass({tintFile, "1.0, warmth, 1.0", "1.0, warmht, 1.0"}),
            .check = checkDoesNotCompile};
}

} // namespace vpfx::rules
