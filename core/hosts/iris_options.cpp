#include "core/hosts/iris_options.hpp"

#include "core/hosts/formula.hpp"
#include "core/hosts/host_words.hpp"
#include "core/port/effect.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// A line that has the shape of an option's.
struct OptionLine {
    std::string_view indent;
    bool isOff;            ///< Whether it is commented out.
    std::string_view code; ///< Without those, and without its comment.
    std::string_view name;
    std::string_view value; ///< Empty for a bare macro.
    bool isConstant;
    std::string_view comment;

    /// With its brackets.
    [[nodiscard]] std::optional<Span> list() const {
        const std::size_t open = comment.find('[');
        const std::size_t close = comment.find(']', open);
        return close == npos ? std::nullopt : std::optional(Span{open, close + 1});
    }
};

std::optional<OptionLine> optionLineOf(std::string_view line) {
    const std::size_t indent = std::min(line.find_first_not_of(" \t"), line.size());
    const bool isOff = line.substr(indent).starts_with("//");
    const std::size_t begin = std::min(line.find_first_not_of('/', indent), line.size());
    const std::size_t slashes = std::min(line.find("//", begin), line.size());
    const std::string_view code = trim(Span{begin, slashes}.of(line));
    const std::vector<glsl::Token> words =
        glsl::tokenize(code.starts_with("#define") || code.starts_with("const") ? code : "");
    const bool isConstant = words.size() > 5 && words[0].is("const") && words[3].is("=") && words.back().is(";");
    if (!(isConstant || (words.size() > 2 && words[1].is("define"))) || contains(line.substr(0, slashes), "/*"))
        return std::nullopt;
    const Span value = isConstant ? Span{4, words.size() - 1} : Span{3, words.size()};
    return OptionLine{line.substr(0, indent),
                      isOff,
                      code,
                      words[2].text,
                      value.size() == 0 ? "" : stretchOf(words, value).of(code),
                      isConstant,
                      line.substr(std::min(slashes + 2, line.size()))};
}

/// Of a pack's constants, only these can be options.
bool canBeOption(std::string_view constant) {
    return fitsPatterns(
        "shadowMapResolution shadowDistance voxelDistance shadowDistanceRenderMul entityShadowDistanceMul "
        "shadowIntervalSize "
        "generateShadow*Mipmap shadowHardwareFiltering* shadowtex*Mipmap shadowtex*Nearest shadow#MinMagNearest "
        "shadowcolor#* "
        "shadowColor#* wetnessHalflife drynessHalflife eyeBrightnessHalflife centerDepthHalflife sunPathRotation "
        "ambientOcclusionLevel superSamplingLevel noiseTextureResolution",
        constant);
}

/// One line, with its mark if it declares an option.
std::string markedLine(std::string_view line, const IrisOptions& options) {
    const std::optional<OptionLine> option = optionLineOf(line);
    if (!option || contains(line, "/*"))
        return std::string(line);
    std::string comment(option->comment);
    std::string list = "on off";
    if (const std::optional<Span> span = option->list();
        span && !option->isOff && !option->value.empty() && leadingNumber(comment.substr(span->begin + 1))) {
        list = trim(Span{span->begin + 1, span->end - 1}.of(comment));
        comment.erase(span->begin, span->size());
    } else if (!option->value.empty() || !options.tested.contains(option->name) ||
               options.notSettings.contains(option->name)) {
        return std::string(line);
    }
    if (const auto label = options.labels.find(option->name); comment.find_first_not_of(" \t;/") == npos)
        comment = label == options.labels.end() ? "" : label->second;
    const std::string details = asComment(comment);
    return fmt::format("{}{}{} // [{}]{}{}", option->indent, option->isOff ? "//" : "", option->code, list,
                       details.empty() ? "" : " ", details);
}

} // namespace

void IrisOptions::addOptionsIn(std::string_view text) {
    const std::vector<glsl::Directive> directives = directivesOf(text);
    for (std::size_t at = 0; at < directives.size(); ++at) {
        const std::string_view name = textAt(directives[at].arguments, 0);
        if (directives[at].name == "ifdef" || directives[at].name == "ifndef")
            tested.emplace(name);
        if (directives[at].name == "ifndef" && at + 1 < directives.size() && directives[at + 1].name == "define" &&
            textAt(directives[at + 1].arguments, 0) == name)
            notSettings.emplace(name);
    }
    const auto add = [&](auto& options, std::string_view name, const auto& value) {
        if (options.emplace(name, value).first->second != value)
            ambiguous_.emplace(name);
    };
    for (const std::string_view line : split(text, '\n')) {
        const std::optional<OptionLine> option = optionLineOf(line);
        if (!option || (option->isConstant && !canBeOption(option->name)) || (option->isOff && !option->value.empty()))
            continue;
        const bool isOneWord = allOf(option->value, [](char c) { return isWordChar(c) || c == '.' || c == '-'; });
        if (option->isConstant && (option->value == "true" || option->value == "false")) {
            add(switches_, option->name, option->value == "true");
            tested.emplace(option->name);
        } else if (option->value.empty()) {
            add(switches_, option->name, !option->isOff);
        } else if (option->list() && isOneWord) {
            add(numbers_, option->name, option->value);
        }
    }
}

KnownMacros IrisOptions::asMacros() const {
    KnownMacros macros(numbers_.begin(), numbers_.end());
    for (const auto& [name, isOn] : switches_)
        if (tested.contains(name))
            macros.emplace(name, isOn ? std::optional<std::string>("1") : std::nullopt);
    std::erase_if(macros, [&](const auto& macro) { return ambiguous_.contains(macro.first); });
    return macros;
}

std::string withSettingMarks(std::string_view text, const IrisOptions& options) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back(markedLine(line, options));
    return join(lines, "\n");
}

} // namespace vpfx::port
