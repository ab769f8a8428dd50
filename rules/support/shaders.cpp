#include "rules/support/shaders.hpp"

namespace vpfx::rules {

bool hasSoundInputs(const Pass& pass) {
    std::set<std::string_view> names;
    constexpr std::size_t mostInputs = 256;
    return !pass.inputs.empty() && pass.inputs.size() <= mostInputs && allOf(pass.inputs, [&](const Input& input) {
        return input.sampler && isIdentifier(input.sampler->text) && names.insert(input.sampler->text).second;
    });
}

bool mentions(const Shader& shader, const CompileError& error, std::string_view name) {
    return anyOf(std::span(shader.tokens()).subspan(error.statement.begin, error.statement.size()),
                 [&](const Token& token) { return token.text == name; });
}

std::vector<bool> conditionalTokens(const std::vector<Token>& tokens) {
    std::vector<bool> result(tokens.size());
    std::vector<bool> open{false};
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (isDirective(tokens, at, "ifndef")) {
            const std::size_t next = directiveEnd(tokens, at);
            const bool guard = next + 2 < tokens.size() && isDirective(tokens, next, "define") &&
                               tokens[next + 2].text == tokens[next - 1].text;
            open.push_back(open.back() || !guard);
        } else if (isDirective(tokens, at, "if") || isDirective(tokens, at, "ifdef")) {
            open.push_back(true);
        } else if (isDirective(tokens, at, "endif") && open.size() > 1) {
            open.pop_back();
        }
        result[at] = open.back();
    }
    return result;
}

std::vector<Change> renameTokens(const Shader& shader, Span range, std::string_view from, const std::string& to) {
    std::vector<Change> changes;
    for (const Token& token : std::span(shader.tokens()).subspan(range.begin, range.size()))
        if (token.text == from && shader.prepared.text().isAuthors(token.begin))
            changes.push_back({shader.originOf(token).place, to});
    return changes;
}

} // namespace vpfx::rules
