#include "core/hosts/iris_options.hpp"

#include "core/hosts/formula.hpp"
#include "core/port/effect.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

bool isConditionLine(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t("));
    return has(std::array{"#if", "#ifdef", "#ifndef", "#elif", "#else", "#endif"}, word);
}

/// One line, with its mark if it declares an option.
std::string markedLine(std::string_view line, const IrisOptions& options) {
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const bool isOff = line.substr(indent).starts_with("//");
    const std::size_t begin = indent + (isOff ? 2 : 0);
    const std::size_t slashes = std::min(line.find("//", begin), line.size());
    const std::string_view code = trim(Span{begin, slashes}.of(line));
    const std::vector<glsl::Token> words =
        glsl::tokenize(code.starts_with('#') || code.starts_with("const") ? code : "");
    if (words.size() < 3 || !(words[1].is("define") || words[0].is("const")) || contains(line, "/*"))
        return std::string(line);

    std::string comment(line.substr(std::min(slashes + 2, line.size())));
    const std::size_t open = comment.find('[');
    const std::size_t close = comment.find(']', open);
    std::string list;
    if (words.size() == 3 && options.switches.contains(words[2].text)) {
        list = "on off";
    } else if (close != npos && !isOff && words.size() > 3 && leadingNumber(comment.substr(open + 1))) {
        list = trim(Span{open + 1, close}.of(comment));
        comment.erase(open, close + 1 - open);
    } else {
        return std::string(line);
    }
    const auto label = options.labels.find(words[2].text);
    const std::string details = asComment(
        comment.find_first_not_of(" \t;/") == npos ? (label == options.labels.end() ? "" : label->second) : comment);
    return fmt::format("{}{}{} // [{}]{}{}", line.substr(0, indent), isOff ? "//" : "", code, list,
                       details.empty() ? "" : " ", details);
}

} // namespace

std::map<std::string, std::string> readProperties(std::string_view text, KnownMacros macros, const Limits& limits) {
    // The conditions are settled on a text in which each other line is only its number.
    const std::string joined = replaceAll(text, "\\\n", " ");
    const std::vector<std::string_view> lines = split(joined, '\n');
    std::string outline;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::string_view line = trim(lines[at]);
        if (isConditionLine(line)) {
            outline.append(line).append("\n");
            for (const glsl::Token& word :
                 glsl::tokenize(line.substr(std::min(line.find_first_of(" \t("), line.size()))))
                if (word.kind == glsl::Token::Word && !word.is("defined"))
                    macros.emplace(word.text, std::nullopt);
        } else if (!line.starts_with('#') && contains(line, "=")) {
            outline += fmt::format("{}\n", at);
        }
    }
    std::map<std::string, std::string> properties;
    const std::string kept = settle(outline, std::move(macros), limits);
    for (const std::string_view number : split(kept, '\n')) {
        if (const std::optional<double> at = leadingNumber(number)) {
            const std::string_view line = lines.at(static_cast<std::size_t>(*at));
            properties[std::string(trim(line.substr(0, line.find('='))))] = trim(line.substr(line.find('=') + 1));
        }
    }
    return properties;
}

void IrisOptions::addSwitchesIn(std::string_view text) {
    const std::vector<glsl::Directive> directives = directivesOf(text);
    for (std::size_t at = 0; at < directives.size(); ++at) {
        const std::string_view name = textAt(directives[at].arguments, 0);
        const bool isGuard = directives[at].name == "ifndef" && at + 1 < directives.size() &&
                             directives[at + 1].name == "define" && textAt(directives[at + 1].arguments, 0) == name;
        if ((directives[at].name == "ifdef" || directives[at].name == "ifndef") && !isGuard)
            switches.emplace(name);
    }
}

std::string withSettingMarks(std::string_view text, const IrisOptions& options) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back(markedLine(line, options));
    return join(lines, "\n");
}

} // namespace vpfx::port
