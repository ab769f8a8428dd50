#include "rules/shader/compiler_words.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

/// One past the brace that closes the first one from `at` on.
std::size_t endOfBody(const std::vector<Token>& tokens, std::size_t at) {
    for (int depth = 0; at < tokens.size(); ++at) {
        depth += tokens[at].text == "{" ? 1 : 0;
        if (tokens[at].text == "}" && --depth <= 0)
            return at + 1;
    }
    return at;
}

/// The compiler notices a missing `}` far below it, and then objects to everything. This finds the brace that is
/// still open at the end.
std::optional<std::size_t> unclosedBrace(const Shader& shader) {
    if (!anyOf(shader.errors(), [](const CompileError& error) { return error.says("syntax error"); }) ||
        anyOf(shader.errors(), [](const CompileError& error) { return error.says("in comment"); }))
        return std::nullopt;
    const std::vector<Token>& tokens = shader.tokens();
    const std::vector<bool> conditional = conditionalTokens(tokens);
    std::vector<std::size_t> open;
    std::ptrdiff_t underIf = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const int step = tokens[at].text == "{" ? 1 : tokens[at].text == "}" ? -1 : 0;
        underIf += conditional[at] || tokens[at].inDirective ? step : 0;
        if (step > 0)
            open.push_back(at);
        else if (step < 0 && !open.empty())
            open.pop_back();
    }
    return open.empty() || underIf != 0 ? std::nullopt : std::optional(open.front());
}

void checkDoesNotCompile(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        // After an error the compiler guesses, and complains of its own guess: in the rest of that statement, and
        // wherever a name that it made up is used again.
        std::set<std::string_view> madeUp;
        std::size_t spoiltUntil = 0;
        bool any = false;
        const std::optional<std::size_t> brace = unclosedBrace(shader);
        for (const CompileError& error : shader.errors()) {
            if (brace && error.statement.end > *brace && !error.isUnknownName() && !error.missingSemicolon) {
                out.add(shader.originOf(shader.tokens()[*brace]), "this `{{` is never closed")
                    .about(&error)
                    .help("add the `}}` that is missing at its end, or at the end of a block inside it");
                break;
            }
            const bool placed = error.statement.size() > 0;

            const bool followsOn =
                placed ? error.statement.begin < spoiltUntil ||
                             anyOf(madeUp, [&](std::string_view name) { return mentions(shader, error, name); })
                       : any;
            if (error.isUndeclared() || !followsOn)
                reportCompileError(out, shader, error).about(&error);
            if (error.isUndeclared())
                madeUp.insert(error.entry.token);
            spoiltUntil = std::max(spoiltUntil, error.says("already has a body")
                                                    ? endOfBody(shader.tokens(), error.statement.begin)
                                                    : error.statement.end);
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
                           "mod's built-in code. Vulkan's GLSL is stricter than OpenGL's: there is no `texture2D`, and "
                           "only samplers can be uniforms outside a block.",
            .example = onePass({tintFile, "1.0, warmth, 1.0", "1.0, warmht, 1.0"}),
            .check = checkDoesNotCompile};
}

} // namespace vpfx::rules
