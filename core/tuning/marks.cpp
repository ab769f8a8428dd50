#include "core/tuning/marks.hpp"

#include "core/glsl/lexer.hpp"
#include "core/text/escape.hpp"
#include "core/text/number.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx {

namespace {

/// A constant as one line declares it, with offsets into the file.
struct DeclaredConstant {
    Span name;
    Span value;              ///< Without one, the point before the `#`.
    std::string_view type{}; ///< Empty for a macro.
};

std::optional<DeclaredConstant> constantIn(std::string_view text, Span code) {
    std::vector<glsl::Token> tokens = glsl::tokenize(code.of(text));
    std::erase_if(
        tokens, [](const glsl::Token& token) { return token.is("highp") || token.is("mediump") || token.is("lowp"); });
    const auto stretch = [&](std::size_t first, std::size_t end) {
        if (first == end)
            return Span{code.begin + tokens[0].at, code.begin + tokens[0].at};
        return Span{code.begin + tokens[first].at, code.begin + tokens[end - 1].spelling().end};
    };
    if (tokens.size() < 3 || tokens[2].kind != glsl::Token::Word)
        return std::nullopt;
    if (tokens[0].is("#") && tokens[1].is("define"))
        return DeclaredConstant{stretch(2, 3), stretch(3, tokens.size())};
    if (tokens.size() > 5 && tokens[0].is("const") && tokens[3].is("=") && tokens.back().is(";"))
        return DeclaredConstant{stretch(2, 3), stretch(4, tokens.size() - 1), tokens[1].text};
    return std::nullopt;
}

std::optional<ValueKind> kindOf(const DeclaredConstant& constant, std::string_view value) {
    if (constant.type.empty())
        return value.empty() ? ValueKind::Switch : kindOfNumber(value);
    constexpr auto kinds = std::to_array<std::pair<std::string_view, ValueKind>>({{"int", ValueKind::Whole},
                                                                                  {"uint", ValueKind::Unsigned},
                                                                                  {"float", ValueKind::Float},
                                                                                  {"bool", ValueKind::Truth}});
    const auto* known = findIf(kinds, [&](const auto& pair) { return pair.first == constant.type; });
    return known ? std::optional(known->second) : std::nullopt;
}

std::vector<std::string> wordsIn(std::string_view list) {
    const std::string spaced = replaceAll(list, "\t", " ");
    std::vector<std::string> words;
    for (const std::string_view word : split(spaced, ' '))
        if (!word.empty())
            words.emplace_back(word);
    return words;
}

/// Whether brackets hold values rather than prose.
bool looksLikeValues(std::string_view list) {
    const std::vector<std::string> words = wordsIn(replaceAll(list, ",", " "));
    return words.size() > 1 &&
           allOf(words, [](const std::string& word) { return kindOfNumber(word) || valueAs(ValueKind::Switch, word); });
}

/// What keeps these from being a place's list; empty if nothing does.
std::string faultInList(const std::vector<std::string>& values, ValueKind kind) {
    if (isOnOrOff(kind))
        return values == std::vector<std::string>{"on", "off"} ? "" : "its list must be just `[on off]`";
    const std::string* odd = findIf(values, [&](const std::string& value) { return !valueAs(kind, value); });
    if (!odd)
        return "";
    if (kindOfNumber(*odd) == ValueKind::Float)
        return fmt::format("it is a whole number, and {} is not: make it a float, such as `1.0`", quote(*odd));
    return fmt::format("each listed value must be {}, with only spaces between them", describe(kind));
}

class MarkFinder {
public:
    explicit MarkFinder(const Source& file) : file_(file), text_(file.text()) {}

    Marks find() && {
        std::size_t earliestCode = text_.starts_with(utf8Bom) ? utf8Bom.size() : 0;
        for (std::size_t at = text_.find('/'); at != npos; at = text_.find('/', at)) {
            const std::string_view opening = text_.substr(at, 2);
            if (opening == "/*") {
                const Span block{at, std::min(text_.find("*/", at + 2), text_.size() - 2) + 2};
                if (block.of(text_).find_first_of("\r\n") != npos)
                    earliestCode = block.end;
                at = block.end;
            } else if (opening == "//") {
                const Span comment{at, std::min(text_.find_first_of("\r\n", at), text_.size())};
                if (contains(comment.of(text_), "["))
                    readLine({std::max(file_.lineAt(at).begin, earliestCode), at}, comment);
                at = comment.end;
            } else {
                ++at;
            }
        }
        return std::move(marks_);
    }

private:
    void readLine(Span code, Span comment) {
        if (!trim(code.of(text_)).empty()) {
            if (const std::optional<DeclaredConstant> constant = constantIn(text_, code))
                readMark(*constant, constant->value.of(text_), switchedOn, comment);
            return;
        }
        const std::size_t second = comment.of(text_).find("//", 2);
        if (second == npos)
            return;
        const Span inner{comment.begin + 2, comment.begin + second};
        if (auto constant = constantIn(text_, inner); constant && constant->value.size() == 0) {
            constant->value = {comment.begin, inner.begin};
            readMark(*constant, "", switchedOff, {inner.end, comment.end});
        }
    }

    void readMark(const DeclaredConstant& constant, std::string_view written, std::string_view state, Span comment) {
        const std::string_view remark = trim(comment.of(text_).substr(2));
        const std::size_t open = remark.find('[');
        const std::size_t close = remark.find(']', open);
        const std::string_view list = close == npos ? "" : Span{open + 1, close}.of(remark);
        if (!looksLikeValues(list))
            return;
        const Place name{&file_, constant.name};
        const std::optional<ValueKind> kind = kindOf(constant, written);
        const auto value = kind ? valueAs(*kind, written.empty() ? state : written) : std::nullopt;
        const std::vector<std::string> values = wordsIn(list);
        if (!kind || !value)
            marks_.failed.push_back({name, "its value must be one plain number"});
        else if (std::string fault = faultInList(values, *kind); !fault.empty())
            marks_.failed.push_back({name, std::move(fault)});
        else if (open > 0)
            marks_.failed.push_back({name, "its list must come first in the comment, and the label after it"});
        else
            marks_.sound.push_back(
                {name, *kind, constant.value, *value, values, std::string(trim(remark.substr(close + 1)))});
    }

    const Source& file_;
    std::string_view text_;
    Marks marks_;
};

} // namespace

std::string SettingMark::textFor(std::string_view other) const {
    if (kind == ValueKind::Switch)
        return other == switchedOn ? "" : "//";
    if (kind == ValueKind::Truth)
        return other == switchedOn ? "true" : "false";
    if (!valueName.empty() && !strictNumber(other)) // GLSL has more ways to write one than JSON
        return fmt::format("{}", numberOf(other));
    return std::string(other);
}

Marks findMarks(const Source& file) {
    return MarkFinder(file).find();
}

} // namespace vpfx
