#include "core/runtime/prelude.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

/// A macro for an expression breaks any declaration. A plain name can be hidden by a local one.
bool expandsToExpression(std::string_view name) {
    return currentPrelude().names.find(name)->second == Prelude::Kind::Macro &&
           !anyOf(currentProfile().matrices, [&](const MatrixMember& matrix) { return matrix.alias == name; });
}

bool confirmsCollision(const CompileError& error, const Token& name, std::size_t at) {
    if (at < error.statement.begin || at >= error.statement.end)
        return false;
    constexpr auto clashes = std::to_array<std::string_view>(
        {"redefin", "already has", "overloaded functions must", "Cannot reuse block name"});
    return (expandsToExpression(name.text) && !name.inDirective) ||
           anyOf(clashes, [&](std::string_view text) { return error.says(text); });
}

/// The tokens in which the name declared at `at` means that declaration.
std::array<Span, 2> scopeOf(const std::vector<Token>& tokens, std::size_t at) {
    std::size_t start = at + 1;
    int parentheses = 0;
    // Its own initialiser still sees the built-in.
    for (; start < tokens.size() && !tokens[at].inDirective && tokens[at + 1].text == "="; ++start) {
        const std::string_view text = tokens[start].text;
        parentheses += text == "(" ? 1 : text == ")" ? -1 : 0;
        if (text == ";" || (text == "," && parentheses == 0))
            break;
    }
    bool parameter = false;
    int braces = 0;
    std::size_t end = start;
    for (parentheses = 0; end < tokens.size() && !tokens[at].inDirective; ++end) {
        const std::string_view text = tokens[end].text;
        parentheses += text == "(" ? 1 : text == ")" ? -1 : 0;
        parameter |= parentheses < 0;
        braces += text == "{" ? 1 : text == "}" ? -1 : 0;
        const bool structEnds = braces < 0 && end + 1 < tokens.size() && tokens[end + 1].text == ";";
        if (structEnds)
            return {Span{at, at + 1}, Span{start, tokens.size()}};
        if (braces < 0 || (parameter && braces == 0 && (text == "}" || text == ";")))
            break;
    }
    return {Span{at, at + 1}, Span{start, tokens[at].inDirective ? tokens.size() : end}};
}

void reportCollision(Sink& out, const Shader& shader, std::size_t at) {
    const std::vector<Token>& tokens = shader.tokens();
    const std::string_view name = tokens[at].text;
    const Origin origin = shader.originOf(tokens[at]);
    Finding& finding = out.add(origin, "`{}` is a built-in name in VPFX shaders", name);
    for (const CompileError& error : shader.errors())
        if (mentions(shader, error, name))
            finding.explains("S101", &error);
    if (name == builtinsBlock || (at > 1 && tokens[at - 2].text == "uniform")) {
        finding.help("delete this declaration: the mod already declares it");
        return;
    }
    const std::string_view stem = name.starts_with("vpfx_") ? name.substr(5) : name;
    std::string fresh = "my" + upper(stem.substr(0, 1)) + std::string(stem.substr(1));
    while (contains(shader.prepared.text().text(), fresh))
        fresh += '2';
    std::vector<Change> changes;
    for (const Span range : scopeOf(tokens, at))
        for (Change& change : renameTokens(shader, range, name, fresh))
            changes.push_back(std::move(change));
    finding.help("rename it, for example to `{}`, or use the built-in value", fresh)
        .fix(fmt::format("rename it to `{}`", fresh), std::move(changes), Safety::Unsafe, Hides::OtherFaults);
}

void checkDeclarations(Sink& out, const Shader& shader) {
    constexpr std::size_t mostCollisions = 50;
    const std::vector<Token>& tokens = shader.tokens();
    const std::vector<bool> conditional = conditionalTokens(tokens);
    std::set<std::string_view> undefined;
    std::size_t found = 0;
    for (std::size_t at = 2; at + 1 < tokens.size() && found < mostCollisions; ++at) {
        const Token& token = tokens[at];
        if (!token.isWord() || !currentPrelude().names.contains(token.text) ||
            !shader.prepared.text().isAuthors(token.begin))
            continue;
        if (isDirective(tokens, at - 2, "undef"))
            undefined.insert(token.text);
        if (undefined.contains(token.text) || !isDeclaredAt(tokens, at))
            continue;
        // The compiler may stop at the first, so it cannot confirm the rest.
        const bool certain = found > 0 && !conditional[at] && expandsToExpression(token.text);
        if (certain ||
            anyOf(shader.errors(), [&](const CompileError& error) { return confirmsCollision(error, token, at); })) {
            reportCollision(out, shader, at);
            ++found;
        }
    }
}

void checkPreludeCollision(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used)
        if (!shader.errors().empty() && !shader.prepared.preludeSwitch)
            checkDeclarations(out, shader);
}

} // namespace

Rule preludeCollision() {
    return {.code = "S102",
            .name = "prelude-collision",
            .severity = Severity::Error,
            .summary = "A declaration collides with one of the mod's built-in names.",
            .inGame = notCompiled,
            .explanation = "The mod puts its built-in values at the top of every shader, many as macros without a "
                           "prefix: `fogColor`, `fogStart`, `fogEnd`, `skyColor`, `sunAngle`, `sunPosition` and more. "
                           "Declaring one of those names fails with a message that does not say why.",
            .example = onePass({tintFile, "float hazeStart = 8.0;", "float fogStart = 8.0;"},
                               {{tintFile, "    float warmth", "    float hazeStart = 8.0;\n    float warmth"}}),
            .check = checkPreludeCollision};
}

} // namespace vpfx::rules
