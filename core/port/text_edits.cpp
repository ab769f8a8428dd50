#include "core/port/text_edits.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::port {

void TextEdits::replace(Span span, std::string text) {
    const auto next = replacements_.lower_bound(span.begin);
    if (!covers(span.begin) && (next == replacements_.end() || next->first >= span.end))
        replacements_.emplace(span.begin, Replacement{span.end, std::move(text)});
}

void TextEdits::remove(Span span) {
    const auto isBlank = [&](std::size_t at) { return text_[at] == ' ' || text_[at] == '\t'; };
    Span wide = span;
    while (wide.begin > 0 && isBlank(wide.begin - 1))
        --wide.begin;
    while (wide.end < text_.size() && isBlank(wide.end))
        ++wide.end;
    const bool startsLine = wide.begin == 0 || text_[wide.begin - 1] == '\n';
    const bool endsLine = wide.end == text_.size() || text_[wide.end] == '\n';
    replace(startsLine && endsLine ? Span{wide.begin, std::min(wide.end + 1, text_.size())}
                                   : Span{span.begin, wide.end},
            "");
}

bool TextEdits::covers(std::size_t offset) const {
    const auto after = replacements_.upper_bound(offset);
    return after != replacements_.begin() && std::prev(after)->second.end > offset;
}

std::string TextEdits::result() const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [begin, replacement] : replacements_) {
        result.append(Span{copied, begin}.of(text_)).append(replacement.text);
        copied = replacement.end;
    }
    return result.append(text_.substr(copied));
}

std::string_view textAt(std::span<const glsl::Token> tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

void requireShortExpression(std::size_t tokens) {
    // Each of a row of unclosed brackets would otherwise look through all the rest.
    constexpr std::size_t mostTokens = 4096;
    if (tokens > mostTokens)
        throw Failure("a texture read, an index or a uniform's value has more than {} words and signs, which is more "
                      "than is ported. Look for a bracket that is not closed, or move a part of it into a constant",
                      mostTokens);
}

std::optional<Bracketed> bracketedAt(std::span<const glsl::Token> tokens, std::size_t opening) {
    if (textAt(tokens, opening) != "(" && textAt(tokens, opening) != "[")
        return std::nullopt;

    Bracketed found{{}, 0};
    std::size_t begin = opening + 1;
    int open = 0;
    for (std::size_t at = opening; at < tokens.size() && !tokens[at].is(";"); ++at) {
        requireShortExpression(at - opening);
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

std::string plainText(std::string_view bytes, std::string_view fileName) {
    if (looksLikeUtf16(bytes))
        throw Failure("{} is saved as UTF-16 (Notepad's \"Unicode\"). Save it as UTF-8", quote(fileName));
    const std::string_view text = bytes.substr(bytes.starts_with(utf8Bom) ? utf8Bom.size() : 0);
    return replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n");
}

} // namespace vpfx::port
