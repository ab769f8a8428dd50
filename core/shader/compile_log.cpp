#include "core/shader/compile_log.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <array>
#include <charconv>

namespace vpfx {

namespace {

constexpr std::size_t mostErrors = 200;
constexpr std::size_t longestStatement = 400; // tokens

/// Takes a leading `0:12: ` off the text and gives the 12.
std::size_t takeLine(std::string_view& text) {
    const std::size_t end = text.find(": ");
    const std::vector<std::string_view> parts = split(text.substr(0, end), ':');
    std::size_t line = 0;
    if (end == npos || parts.size() < 2 || parts[0].empty() || !allOf(parts[0], isDigit))
        return 0;
    std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), line);
    text.remove_prefix(end + 2);
    return line;
}

bool endsStatement(const Token& token) {
    return token.text == ";" || token.text == "{" || token.text == "}" || token.inDirective;
}

class Locator {
public:
    Locator(const MappedText& text, const std::vector<Token>& tokens, const Source& root)
        : text_(text), tokens_(tokens), root_(root) {
        for (std::size_t at = 0; at < text.text().size(); at = nextLine(text.text(), at))
            lineStarts_.push_back(at);
        lineStarts_.push_back(text.text().size());
    }

    [[nodiscard]] CompileError locate(LogEntry entry) const {
        CompileError error{std::move(entry), {{&root_}}};
        if (error.entry.line == 0)
            return locateByName(std::move(error));
        const std::size_t line = std::min(error.entry.line, lineStarts_.size());
        Span range{tokenFrom(tokens_, lineStarts_[line - 1]),
                   tokenFrom(tokens_, lineStarts_[std::min(line, lineStarts_.size() - 1)])};
        if (range.size() == 0) { // the end of the file, or a comment: blame what came before
            while (range.end > 0 && !text_.isAuthors(tokens_[range.end - 1].begin))
                --range.end;
            if (range.end == 0)
                return error;
            range.begin = range.end - 1;
        }
        error.statement = statementsOf(range);
        error.span = {tokens_[range.begin].begin, tokens_[range.end - 1].span().end};
        error.missingSemicolon =
            error.says("expecting") && error.says("SEMICOLON") && lacksSemicolonBefore(range.begin);
        if (error.missingSemicolon)
            error.span = tokens_[range.begin - 1].span();
        else if (const Token* token = quotedToken(error, range))
            error.span = token->span();
        error.origin = text_.originOf(error.span);
        return error;
    }

private:
    /// The linker gives no line, but names a function as `name(`.
    [[nodiscard]] CompileError locateByName(CompileError error) const {
        std::string_view name = error.entry.token == "#line" ? "line" : "";
        if (const std::string_view text = error.entry.text; name.empty() && contains(text, "(")) {
            name = text.substr(0, text.rfind('('));
            name.remove_prefix(name.rfind(' ') + 1);
        }
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            if (tokens_[at].text == name &&
                (isDeclaredAt(tokens_, at) || isDirective(tokens_, at - (at > 0 ? 1 : 0), "line"))) {
                error.span = tokens_[at].span();
                error.origin = text_.originOf(error.span);
                break;
            }
        }
        return error;
    }

    [[nodiscard]] Span statementsOf(Span range) const {
        Span whole = range;
        if (tokens_[range.begin].inDirective)
            return whole;
        while (whole.begin > 0 && range.begin - whole.begin < longestStatement &&
               !endsStatement(tokens_[whole.begin - 1]))
            --whole.begin;
        while (whole.end < tokens_.size() && whole.end - range.end < longestStatement &&
               !endsStatement(tokens_[whole.end - 1]))
            ++whole.end;
        return whole;
    }

    /// Whether the line before this token ends in a finished expression, and this one starts something new.
    [[nodiscard]] bool lacksSemicolonBefore(std::size_t at) const {
        if (at == 0 || !(tokens_[at].isWord() || tokens_[at].text == "}") || endsStatement(tokens_[at - 1]))
            return false;
        const std::string_view last = tokens_[at - 1].text;
        if (last != ")")
            return (isWordChar(last[0]) && last != "else" && last != "do") || last == "]" || last == "++" ||
                   last == "--";
        for (int depth = 0; at-- > 1;) {
            depth += tokens_[at].text == ")" ? 1 : tokens_[at].text == "(" ? -1 : 0;
            if (depth == 0)
                return !has(std::to_array<std::string_view>({"if", "for", "while", "layout"}), tokens_[at - 1].text);
        }
        return false;
    }

    [[nodiscard]] const Token* quotedToken(const CompileError& error, Span range) const {
        const std::string_view wanted = error.entry.token == "assign" ? "=" : std::string_view(error.entry.token);
        const bool foreign = !wanted.empty() && static_cast<unsigned char>(wanted[0]) >= 0x80;
        for (std::size_t at = range.begin; at < range.end; ++at) {
            const Token& token = tokens_[at];
            const bool field = at > 0 && tokens_[at - 1].text == ".";
            if (foreign ? static_cast<unsigned char>(token.text[0]) >= 0x80
                        : token.text == wanted && !(field && error.isUndeclared()))
                return &token;
        }
        return nullptr;
    }

    const MappedText& text_;
    const std::vector<Token>& tokens_;
    const Source& root_;
    std::vector<std::size_t> lineStarts_;
};

} // namespace

std::vector<LogEntry> parseLog(std::string_view log) {
    constexpr std::string_view marker = "ERROR: ";
    std::vector<LogEntry> entries;
    bool continues = false;
    for (std::string_view line : split(log, '\n')) {
        if (continues && line.starts_with("    "))
            entries.back().text.append(" ").append(trim(line));
        continues = false;
        if (!line.starts_with(marker) || contains(line, "compilation errors.") ||
            contains(line, "compilation terminated") || entries.size() >= mostErrors)
            continue;
        line.remove_prefix(marker.size());
        LogEntry& entry = entries.emplace_back();
        entry.line = takeLine(line);
        if (const std::size_t close = line.find("' :", 1); line.starts_with('\'') && close != npos) {
            entry.token = line.substr(1, close - 1);
            line.remove_prefix(close + 3);
        }
        entry.text = replaceAll(trim(line), "  ", " ");
        continues = true;
    }
    return entries;
}

std::vector<CompileError> locateErrors(std::string_view log, const MappedText& text, const std::vector<Token>& tokens,
                                       const Source& root) {
    std::vector<LogEntry> entries = parseLog(log);
    if (entries.empty())
        entries.push_back({0, "", "the compiler gave up without saying why"});
    const Locator locator(text, tokens, root);
    std::vector<CompileError> errors;
    errors.reserve(entries.size());
    for (LogEntry& entry : entries)
        errors.push_back(locator.locate(std::move(entry)));
    return errors;
}

} // namespace vpfx
