#include "core/port/words.hpp"

#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <charconv>

namespace vpfx::port {

std::string_view textAt(std::span<const glsl::Token> tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

bool hasWord(std::string_view text, std::string_view word) {
    glsl::Lexer lexer(contains(text, word) ? text : "");
    for (glsl::Token token = lexer.next(); token.kind != glsl::Token::End; token = lexer.next())
        if (token.is(word))
            return true;
    return false;
}

std::optional<int> wholeNumberIn(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() && number >= 0 ? std::optional(number)
                                                                                   : std::nullopt;
}

std::optional<Bracketed> bracketedAt(std::span<const glsl::Token> tokens, std::size_t opening) {
    if (textAt(tokens, opening) != "(" && textAt(tokens, opening) != "[")
        return std::nullopt;

    // Each of a row of unclosed brackets would otherwise look through all the rest.
    constexpr std::size_t mostTokens = 4096;
    Bracketed found{{}, 0};
    std::size_t begin = opening + 1;
    int open = 0;
    for (std::size_t at = opening; at < tokens.size() && !tokens[at].is(";"); ++at) {
        if (at - opening > mostTokens)
            throw Failure("a texture read or an index has more than {} words and signs, which is more than is ported. "
                          "Look for a bracket that is not closed, or move a part of it into a constant",
                          mostTokens);
        if (tokens[at].is("(") || tokens[at].is("["))
            ++open;
        if (tokens[at].is(")") || tokens[at].is("]"))
            --open;
        if ((open == 0 || (open == 1 && tokens[at].is(","))) && at > begin) {
            found.arguments.push_back({begin, at});
            begin = at + 1;
        }
        if (open == 0) {
            found.closing = at;
            return found;
        }
    }
    return std::nullopt;
}

Span stretchOf(std::span<const glsl::Token> tokens, Span numbers) {
    return {tokens[numbers.begin].at, tokens[numbers.end - 1].spelling().end};
}

std::vector<glsl::Directive> directivesOf(std::string_view text) {
    std::vector<glsl::Directive> found;
    glsl::Lexer lexer(text);
    int open = 0;
    for (glsl::Token token = lexer.next(); token.kind != glsl::Token::End;) {
        if (!token.is("#") || !token.startsLine) {
            token = lexer.next();
            continue;
        }
        glsl::Directive& directive = found.emplace_back(glsl::readDirective(lexer, token));
        directive.conditional = open > 0;
        open += int{directive.name.starts_with("if")} - int{directive.name == "endif"};
    }
    return found;
}

std::string withLinesAtTop(std::string text, std::string_view lines) {
    const std::vector<glsl::Directive> versions =
        glsl::findDirectives(lines.empty() ? "" : std::string_view(text), {"version"});
    text.insert(versions.empty() ? 0 : nextLine(text, versions[0].whole.end), lines);
    return text;
}

} // namespace vpfx::port
