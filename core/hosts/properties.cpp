#include "core/hosts/properties.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/glsl/preprocessor.hpp"
#include "core/hosts/host_words.hpp"
#include "core/port/bundle.hpp"
#include "core/port/text_edits.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <charconv>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr std::string_view propertySpaces = " \t\f";

std::string_view afterSpaces(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(propertySpaces), text.size()));
}

/// Without comments, and each joined with those that its last backslash adds.
std::vector<std::string> logicalLines(std::string_view text) {
    std::vector<std::string> lines;
    bool continues = false;
    for (std::string_view line : split(text, '\n')) {
        line = afterSpaces(line);
        if (!continues && (line.empty() || line[0] == '#' || line[0] == '!'))
            continue;
        if (!continues)
            lines.emplace_back();
        continues = (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
        lines.back() += line.substr(0, line.size() - (continues ? 1 : 0));
    }
    return lines;
}

/// Takes the text up to the first of these signs that has no backslash before it.
std::string takeUnescaped(std::string_view& text, std::string_view endings) {
    const std::map<char, char> escapes{{'t', '\t'}, {'n', '\n'}, {'r', '\r'}, {'f', '\f'}};
    std::string taken;
    while (!text.empty() && endings.find(text[0]) == npos) {
        const bool isEscape = text[0] == '\\' && text.size() > 1;
        const char sign = text[isEscape ? 1 : 0];
        text.remove_prefix(isEscape ? 2 : 1);
        std::uint16_t unit = 0;
        if (isEscape && sign == 'u' && text.size() >= 4 &&
            std::from_chars(text.data(), text.data() + 4, unit, 16).ptr == text.data() + 4) {
            appendUtf8(taken, unit);
            text.remove_prefix(4);
        } else {
            taken += isEscape && escapes.contains(sign) ? escapes.at(sign) : sign;
        }
    }
    return taken;
}

// A backslash is Java's to read, so the preprocessor sees this in its place.
constexpr std::string_view hiddenBackslash = "\x02";

/// Iris trims each line, and drops the blank ones, the comments, and any `#` that opens no directive.
std::string withOnlyDirectives(std::string_view text) {
    constexpr std::array directives{"#if", "#elif", "#else", "#endif", "#define", "#undef"};
    std::string kept;
    for (std::string_view line : split(text, '\n')) {
        line = trim(line);
        if (anyOf(directives, [&](const char* directive) { return line.starts_with(directive); }))
            kept.append(line).append("\n");
        else if (!line.empty() && !line.starts_with('#'))
            kept.append(replaceAll(line, "#", "")).append("\n");
    }
    return replaceAll(kept, "\\", hiddenBackslash);
}

/// The text that is switched on, with each macro's tokens in the place of its use.
std::string expandedText(const glsl::Unit& unit) {
    TextEdits edits(unit.text);
    for (const glsl::Branch& branch : unit.branches)
        if (!branch.isOn && !edits.replaces(branch.opening.begin))
            edits.replace(branch.body, "\n");
    for (const glsl::Directive& directive : unit.directives)
        if (!edits.replaces(directive.whole.begin))
            edits.replace(directive.whole, "");
    std::map<std::pair<std::size_t, std::size_t>, std::string> expansions;
    for (const glsl::Token& token : unit.tokens)
        if (token.outer.span() != token.spelling() && token.kind != glsl::Token::End)
            expansions[{token.outer.begin, token.outer.end}] += token.text;
    for (const auto& [use, text] : expansions)
        edits.replace({use.first, use.second}, text);
    for (const glsl::MacroUse& use : unit.macroUses)
        if (!edits.replaces(use.spelling.begin))
            edits.replace(use.spelling, "");
    return edits.result();
}

} // namespace

Properties readProperties(std::string_view text) {
    Properties properties;
    for (const std::string& line : logicalLines(text)) {
        std::string_view rest = line;
        const std::string key = takeUnescaped(rest, "=: \t\f");
        rest = afterSpaces(rest);
        rest = afterSpaces(rest.substr(rest.starts_with('=') || rest.starts_with(':') ? 1 : 0));
        properties[key] = takeUnescaped(rest, "");
    }
    return properties;
}

std::vector<std::string> wordsOf(std::string_view value) {
    std::vector<std::string> words;
    for (value = afterSpaces(value); !value.empty(); value = afterSpaces(value.substr(words.back().size())))
        words.emplace_back(value.substr(0, value.find_first_of(propertySpaces)));
    return words;
}

PreprocessedProperties preprocessProperties(std::string_view text, const KnownMacros& macros, const Limits& limits) {
    glsl::Unit unit;
    for (const auto& [name, value] : macros)
        if (value)
            unit.text += fmt::format("#define {} {}\n", name, *value);
    unit.text += withOnlyDirectives(text);
    try {
        glsl::preprocess(unit, {}, vpfxProfile(), limits, {});
    } catch (const glsl::PastLimit& past) {
        refuseAt(past.limit, "a `.properties` file is too long", limits);
    }
    PreprocessedProperties result{replaceAll(expandedText(unit), hiddenBackslash, "\\"), {}};
    for (const glsl::Directive& directive : unit.directives)
        for (const glsl::Token& word : directive.arguments)
            if (directive.name != "define" && macros.contains(word.text))
                result.macrosUsed.emplace(word.text);
    for (const auto& [key, value] : readProperties(text))
        if (!fitsPatterns("screen screen.* sliders profile.*", key))
            for (const glsl::Token& word : glsl::tokenize(value))
                if (macros.contains(word.text))
                    result.macrosUsed.emplace(word.text);
    return result;
}

} // namespace vpfx::port
