#include "core/shader/lexer.hpp"

#include "core/text/strings.hpp"

#include <array>
#include <charconv>

namespace vpfx {

namespace {

bool isForeign(char c) {
    return static_cast<unsigned char>(c) >= 0x80;
}

std::size_t tokenEnd(std::string_view text, std::size_t at) {
    const auto run = [&](auto belongs) {
        return static_cast<std::size_t>(std::find_if_not(text.begin() + at, text.end(), belongs) - text.begin());
    };
    if (isDigit(text[at]))
        return run([](char c) { return isWordChar(c) || c == '.'; });
    if (isWordChar(text[at]))
        return run(isWordChar);
    if (isForeign(text[at]))
        return run(isForeign);
    if (text[at] == '"') {
        const std::size_t close = text.find_first_of("\"\r\n", at + 1);
        return close != npos && text[close] == '"' ? close + 1 : at + 1;
    }
    constexpr auto pairs = std::to_array<std::string_view>(
        {"==", "!=", "<=", ">=", "&&", "||", "^^", "<<", ">>", "++", "--", "+=", "-=", "*=", "/=", "%="});
    const auto startsHere = [&](std::string_view pair) { return pair[0] == text[at] && pair[1] == text[at + 1]; };
    return at + (at + 1 < text.size() && anyOf(pairs, startsHere) ? 2 : 1);
}

bool couldBeType(const Token& token) {
    constexpr auto others = std::to_array<std::string_view>(
        {"return", "else", "case", "do", "if", "ifdef", "ifndef", "elif", "undef", "defined"});
    return token.isWord() && !has(others, token.text);
}

} // namespace

bool Token::isWord() const {
    return isWordChar(text[0]) && !isDigit(text[0]);
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    bool lineStart = true;
    bool inDirective = false;
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view two = text.substr(at, 2);
        if (isSpace(text[at])) {
            lineStart |= text[at] == '\n' || text[at] == '\r';
            ++at;
        } else if (two == "\\\n" || two == "\\\r") {
            at = nextLine(text, at);
        } else if (two == "//") {
            at = nextLine(text, at);
            lineStart = true;
        } else if (two == "/*") {
            const std::size_t close = text.find("*/", at + 2);
            at = close == npos ? text.size() : close + 2;
        } else {
            const std::size_t end = tokenEnd(text, at);
            inDirective = text[at] == '#' || (inDirective && !lineStart);
            tokens.push_back({text.substr(at, end - at), at, lineStart, inDirective});
            lineStart = false;
            at = end;
        }
    }
    return tokens;
}

std::vector<Token> withoutDisabled(std::vector<Token> tokens) {
    std::size_t kept = 0;
    std::size_t depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto is = [&](std::string_view name) { return isDirective(tokens, at, name); };
        if (depth == 0)
            depth = is("if") && directiveEnd(tokens, at) == at + 3 && tokens[at + 2].text == "0" ? 1 : 0;
        else if (is("if") || is("ifdef") || is("ifndef"))
            ++depth;
        else if (is("endif") || (depth == 1 && (is("else") || is("elif"))))
            --depth;
        if (depth == 0)
            tokens[kept++] = tokens[at];
    }
    tokens.resize(kept);
    return tokens;
}

bool isDirective(const std::vector<Token>& tokens, std::size_t at, std::string_view name) {
    return at + 1 < tokens.size() && tokens[at].text == "#" && tokens[at + 1].text == name &&
           !tokens[at + 1].startsLine;
}

std::size_t directiveEnd(const std::vector<Token>& tokens, std::size_t at) {
    do
        ++at;
    while (at < tokens.size() && !tokens[at].startsLine && tokens[at].text != "#");
    return at;
}

std::size_t tokenFrom(const std::vector<Token>& tokens, std::size_t offset) {
    const auto found =
        std::partition_point(tokens.begin(), tokens.end(), [&](const Token& token) { return token.begin < offset; });
    return static_cast<std::size_t>(found - tokens.begin());
}

bool isDeclaredAt(const std::vector<Token>& tokens, std::size_t at) {
    const auto followsType = [&](std::size_t name) {
        return name > 0 && tokens[name].isWord() && couldBeType(tokens[name - 1]) &&
               (tokens[name].inDirective ? name > 1 && isDirective(tokens, name - 2, "define")
                                         : !tokens[name - 1].inDirective);
    };
    if (at == 0 || tokens[at - 1].text != ",")
        return followsType(at);
    constexpr std::size_t farthest = 500;
    int depth = 0;
    for (std::size_t before = at - 1; before-- > 0 && at - before < farthest;) {
        const std::string_view text = tokens[before].text;
        depth += text == ")" || text == "]" ? 1 : text == "(" || text == "[" ? -1 : 0;
        if (depth < 0 || text == ";" || text == "{" || text == "}")
            return false;
        if (depth == 0 && followsType(before))
            return true;
    }
    return false;
}

std::vector<VersionDirective> findVersions(const std::vector<Token>& tokens) {
    std::vector<VersionDirective> found;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!isDirective(tokens, at, "version"))
            continue;
        const std::size_t end = directiveEnd(tokens, at);
        const Token& digits = tokens[std::min(at + 2, end - 1)];
        VersionDirective version{{tokens[at].begin, tokens[end - 1].span().end}, digits.span()};
        std::from_chars(digits.text.data(), digits.text.data() + digits.text.size(), version.number);
        version.profile = at + 3 < end ? tokens[at + 3].text : "";
        found.push_back(std::move(version));
    }
    return found;
}

} // namespace vpfx
