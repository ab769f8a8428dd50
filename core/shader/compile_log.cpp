#include "core/shader/compile_log.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <array>
#include <charconv>

namespace vpfx {

namespace {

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

/// How likely a token that an error quotes is the one at fault, from 1 to 4.
int rankAsCause(const glsl::Node* node, bool fitsError) {
    if (node && node->illTyped)
        return 4;
    if (fitsError)
        return 3;
    return node && node->type.base == glsl::Type::Unknown ? 2 : 1;
}

class Locator {
public:
    Locator(const MappedText& text, const glsl::Unit& unit, const Source& root)
        : text_(text), lines_("", text.text()), unit_(unit), root_(root), nodeAt_(unit.tokens.size()) {
        for (const glsl::Node& node : unit.nodes) {
            if (node.isExpression())
                nodeAt_[node.token] = &node;
            else if (node.kind == glsl::Node::Variable && !node.children.empty())
                nodeAt_[node[0].first - 1] = &node;
        }
    }

    [[nodiscard]] CompileError locate(LogEntry entry) const {
        CompileError error{std::move(entry), {{&root_}}};
        if (error.entry.line == 0)
            placeByName(error);
        else
            placeOnLine(error, {lines_.offsetOfLine(error.entry.line), lines_.offsetOfLine(error.entry.line + 1)});
        if (error.token)
            error.span = error.token->site.span();
        if (error.span.size() > 0)
            error.origin = text_.originOf(error.span);
        return error;
    }

private:
    /// The linker gives no line, but names a function as `name(`.
    void placeByName(CompileError& error) const {
        const std::string_view text = std::string_view(error.entry.text).substr(0, error.entry.text.rfind('('));
        if (const glsl::Symbol* function = error.says("(") ? unit_.global(text.substr(text.rfind(' ') + 1)) : nullptr)
            error.token = &unit_.tokens[function->token];
        else if (const auto* line =
                     findIf(unit_.directives, [](const glsl::Directive& one) { return one.name == "line"; });
                 line && error.entry.token == "#line")
            error.span = line->whole;
    }

    void placeOnLine(CompileError& error, Span line) const {
        Span range{unit_.tokenFrom(line.begin), unit_.tokenFrom(line.begin)};
        while (range.end + 1 < unit_.tokens.size() && unit_.tokens[range.end].outer.begin < line.end)
            ++range.end;
        error.statement = range;
        const auto directive =
            std::partition_point(unit_.directives.begin(), unit_.directives.end(),
                                 [&](const glsl::Directive& one) { return one.whole.end <= line.begin; });
        if (directive != unit_.directives.end() && directive->whole.begin < line.end &&
            (range.size() == 0 || error.entry.token.starts_with('#'))) {
            error.directive = &*directive;
            error.span = directive->whole;
            error.token =
                findIf(directive->arguments, [&](const glsl::Token& one) { return one.text == error.entry.token; });
            return;
        }
        if (range.size() == 0 && line.size() > 0 && text_.originOf(line).writer == WrittenBy::Prelude) {
            error.span = line;
            return;
        }
        if (range.size() == 0 && range.end == 0)
            return;
        range.begin -= range.size() == 0 ? 1U : 0U; // the end of the file, or a comment: blame what came before
        error.statement = unit_.statementsOf(range);
        error.span = {unit_.tokens[range.begin].outer.begin, unit_.tokens[range.end - 1].outer.end};
        error.syntax = error.says("syntax error") ? ownSyntaxError(error.statement) : nullptr;
        error.token = error.syntax ? &unit_.tokens[std::min<std::size_t>(error.syntax->token, unit_.tokens.size() - 2)]
                                   : quotedToken(error, range);
    }

    [[nodiscard]] const glsl::SyntaxError* ownSyntaxError(Span statement) const {
        return findIf(unit_.errors, [&](const glsl::SyntaxError& own) {
            const std::size_t noticed = std::min<std::size_t>(own.noticed, unit_.tokens.size() - 2);
            return statement.begin <= noticed && noticed < statement.end;
        });
    }

    /// Of the tokens that are spelled as the error quotes, the one that our reading also finds fault with.
    [[nodiscard]] const glsl::Token* quotedToken(const CompileError& error, Span range) const {
        const std::string& quoted = error.entry.token;
        const glsl::Token* best = nullptr;
        int bestRank = 0;
        for (std::size_t at = range.begin; at < range.end; ++at) {
            const glsl::Token& token = unit_.tokens[at];
            const glsl::Node* node = nodeAt_[at];
            const bool named = quoted == "assign" ? node && node->kind == glsl::Node::Assign : token.text == quoted;
            const bool unknown =
                node && !node->symbol && (node->kind == glsl::Node::Name || node->kind == glsl::Node::Call);
            const bool declares = !node && (error.says("redefinition") || error.says("already has"));
            const int rank = named ? rankAsCause(node, (unknown && error.isUnknownName()) || declares) : 0;
            if (rank > bestRank || (declares && named)) {
                best = &token;
                bestRank = rank;
            }
        }
        return best;
    }

    const MappedText& text_;
    Source lines_;
    const glsl::Unit& unit_;
    const Source& root_;
    std::vector<const glsl::Node*> nodeAt_; ///< For each token, what it is the name or the operator of.
};

} // namespace

std::vector<LogEntry> parseLog(std::string_view log, std::size_t most) {
    constexpr std::string_view marker = "ERROR: ";
    std::vector<LogEntry> entries;
    bool continues = false;
    for (std::string_view line : split(log, '\n')) {
        // A list of extensions comes one to a line.
        continues = continues && (line.starts_with("    ") || line.starts_with("GL_"));
        if (continues)
            entries.back()
                .text.append(line.starts_with("GL_") && !entries.back().text.ends_with(':') ? ", " : " ")
                .append(trim(line));
        if (!line.starts_with(marker) || contains(line, "compilation errors.") ||
            contains(line, "compilation terminated") || entries.size() >= most)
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

std::vector<CompileError> locateErrors(std::vector<LogEntry> entries, const MappedText& text, const glsl::Unit& unit,
                                       const Source& root) {
    if (entries.empty())
        entries.push_back({0, "", "the compiler gave up without saying why"});
    const Locator locator(text, unit, root);
    std::vector<CompileError> errors;
    errors.reserve(entries.size());
    for (LogEntry& entry : entries)
        errors.push_back(locator.locate(std::move(entry)));
    return errors;
}

} // namespace vpfx
