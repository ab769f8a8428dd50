#include "core/glsl/lexer.hpp"
#include "core/text/strings.hpp"
#include <charconv>
#include <utility>

namespace vpfx::glsl {

namespace {

bool isForeign(char c) {
    return static_cast<unsigned char>(c) >= 0x80;
}

std::size_t markLength(std::string_view rest) {
    if (rest.size() < 2)
        return 1;
    const char first = rest[0];
    if (rest[1] == first && contains("+-<>&|^=#", {&first, 1}))
        return (first == '<' || first == '>') && rest.substr(2, 1) == "=" ? 3 : 2;
    return rest[1] == '=' && contains("+-*/%<>&|^!", {&first, 1}) ? 2 : 1;
}

} // namespace

std::size_t Lexer::endOf(Token::Kind kind) const {
    std::size_t end = at_ + 1;
    const auto runWhile = [&](auto belongs) {
        while (end < text_.size() && belongs(text_[end]))
            ++end;
        return end;
    };
    switch (kind) {
    case Token::Word: return runWhile(isWordChar);
    case Token::Foreign: return runWhile(isForeign);
    case Token::Number: {
        const bool hex = toLower(text_.substr(at_, 2).back()) == 'x';
        return runWhile([&](char c) {
            return isWordChar(c) || c == '.' || ((c == '+' || c == '-') && !hex && toLower(text_[end - 1]) == 'e');
        });
    }
    case Token::String:
        end = text_.find_first_of("\"\r\n", end);
        return end != npos && text_[end] == '"' ? end + 1 : at_ + 1;
    default: return at_ + markLength(text_.substr(at_));
    }
}

static Token::Kind kindOfTokenAt(char first, char second) {
    if (isDigit(first) || (first == '.' && isDigit(second)))
        return Token::Number;
    if (isWordChar(first))
        return Token::Word;
    if (isForeign(first))
        return Token::Foreign;
    return first == '"' ? Token::String : Token::Mark;
}

Token Lexer::next() {
    while (at_ < text_.size()) {
        const char c = text_[at_];
        const char after = at_ + 1 < text_.size() ? text_[at_ + 1] : '\0';
        if (isSpace(c)) {
            lineStart_ |= c == '\n' || c == '\r';
            ++at_;
        } else if (c == '\\' && (after == '\n' || after == '\r')) {
            at_ = nextLine(text_, at_);
        } else if (c == '/' && after == '/') {
            skipTo(nextLine(text_, at_));
        } else if (c == '/' && after == '*') {
            at_ = std::min(text_.find("*/", at_ + 2), text_.size() - 2) + 2;
        } else {
            const Token::Kind kind = kindOfTokenAt(c, after);
            const Extent extent{static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(endOf(kind))};
            at_ = extent.end;
            return {extent.span().of(text_),
                    kind,
                    std::exchange(lineStart_, false),
                    false,
                    false,
                    extent.begin,
                    extent,
                    extent};
        }
    }
    const auto end = static_cast<std::uint32_t>(text_.size());
    return {{}, Token::End, true, false, false, end, {end, end}, {end, end}};
}

void Lexer::skipTo(std::size_t offset) {
    at_ = offset;
    lineStart_ = true;
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::End; token = lexer.next())
        tokens.push_back(token);
    return tokens;
}

Directive readDirective(Lexer& lexer, Token& token) {
    Directive directive{token.spelling(), {}, {}};
    for (token = lexer.next(); !token.startsLine; token = lexer.next()) {
        if (directive.name.empty())
            directive.name = token.text;
        else
            directive.arguments.push_back(token);
        directive.whole.end = token.spelling().end;
    }
    return directive;
}

std::vector<Directive> findDirectives(std::string_view text, std::initializer_list<std::string_view> names) {
    std::vector<Directive> found;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::End;) {
        if (!token.is("#"))
            token = lexer.next();
        else if (Directive directive = readDirective(lexer, token); has(names, directive.name))
            found.push_back(std::move(directive));
    }
    return found;
}

int versionNumber(const Directive& version) {
    int number = 0;
    if (const std::string_view digits = version.arguments.empty() ? "0" : version.arguments[0].text; isDigit(digits[0]))
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

} // namespace vpfx::glsl
