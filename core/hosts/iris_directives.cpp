#include "core/hosts/iris_directives.hpp"

#include "core/port/text_edits.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <numeric>

namespace vpfx::port {

namespace {

constexpr auto oldBufferNames =
    std::to_array<std::string_view>({"gcolor", "gdepth", "gnormal", "composite", "gaux1", "gaux2", "gaux3", "gaux4"});

struct DrawDirective {
    std::size_t lineEnd;
    bool isLive;
    std::vector<int> buffers;
};

/// `DRAWBUFFERS` has a digit for each, and `RENDERTARGETS` numbers with commas between them.
std::vector<int> buffersListedIn(std::string_view list, bool hasCommas) {
    std::vector<int> buffers;
    bool continuesNumber = false;
    for (const char c : list) {
        if (isDigit(c) && continuesNumber)
            buffers.back() = std::min(buffers.back() * 10 + (c - '0'), irisBuffers);
        else if (isDigit(c))
            buffers.push_back(c - '0');
        else if (c == 'N')
            buffers.push_back(irisBuffers);
        continuesNumber = hasCommas && isDigit(c);
    }
    buffers.resize(std::min<std::size_t>(buffers.size(), irisBuffers));
    return buffers;
}

std::vector<DrawDirective> drawDirectivesIn(const ForeignShader& shader) {
    const std::string_view text = shader.text;
    std::vector<DrawDirective> found;
    for (std::size_t line = 0; line < text.size(); line = nextLine(text, line)) {
        const std::string_view words = Span{line, nextLine(text, line)}.of(text);
        const std::size_t open = words.find("/*");
        const std::size_t close = open == npos ? npos : words.find("*/", open + 2);
        const std::string_view comment = close == npos ? "" : trim(Span{open + 2, close}.of(words));
        if (comment.starts_with("DRAWBUFFERS:") || comment.starts_with("RENDERTARGETS:"))
            found.push_back({line + words.size(), !shader.isSwitchedOff(line + open),
                             buffersListedIn(comment.substr(comment.find(':') + 1), comment.starts_with("RENDER"))});
    }
    return found;
}

/// Without a directive, each output goes to the buffer of its own number.
std::vector<int> buffersByDefault(const ForeignShader& shader) {
    std::size_t count = 0;
    for (const Declaration& declaration : shader.declarations)
        count += declaration.storage == Declaration::Out && !shader.isSwitchedOff(declaration.whole.begin)
                     ? declaration.variables.size()
                     : 0;
    for (std::size_t at = 0; at < shader.words.size(); ++at) {
        const std::string_view index = shader.words[at].is("gl_FragData") ? textAt(shader.words, at + 2) : "";
        if (index.size() == 1 && isDigit(index[0]) && !shader.isSwitchedOff(shader.words[at].at))
            count = std::max(count, static_cast<std::size_t>(index[0] - '0') + 1);
    }
    std::vector<int> buffers(std::clamp<std::size_t>(count, 1, oldBufferNames.size()));
    std::iota(buffers.begin(), buffers.end(), 0);
    return buffers;
}

std::ptrdiff_t placeOf(int buffer, const std::vector<int>& buffers) {
    return has(buffers, buffer) ? std::ranges::find(buffers, buffer) - buffers.begin() : -1;
}

} // namespace

std::optional<int> irisBufferNamed(std::string_view name) {
    static const auto buffers = [] {
        std::map<std::string, int, std::less<>> byName;
        for (int buffer = 0; buffer < irisBuffers; ++buffer)
            for (const std::string& one : namesOfIrisBuffer(buffer))
                byName.emplace(one, buffer);
        return byName;
    }();
    const auto found = buffers.find(name);
    return found == buffers.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> namesOfIrisBuffer(int buffer) {
    std::vector<std::string> names{fmt::format("colortex{}", buffer)};
    if (buffer < std::ssize(oldBufferNames))
        names.emplace_back(oldBufferNames.at(static_cast<std::size_t>(buffer)));
    return names;
}

bool isIrisConstant(std::string_view name) {
    return anyOf(std::array{"BIOME_", "CAT_", "PPT_"}, [&](const char* prefix) { return name.starts_with(prefix); });
}

IrisOutputs outputsOf(const ForeignShader& shader) {
    const std::vector<DrawDirective> directives = drawDirectivesIn(shader);
    IrisOutputs result{shader.text, buffersByDefault(shader), {}};
    std::set<int> all;
    for (const DrawDirective& directive : directives) {
        if (directive.isLive)
            result.live = directive.buffers;
        all.insert(directive.buffers.begin(), directive.buffers.end());
    }
    all.insert(result.live.begin(), result.live.end());
    all.erase(irisBuffers);
    result.dependsOnOptions = anyOf(directives, [&](const DrawDirective& one) { return one.buffers != result.live; });
    for (const int buffer : all)
        result.outputs[buffer] = result.dependsOnOptions
                                     ? OutputChoice{.macro = fmt::format("OUTPUT_FOR_COLORTEX{}", buffer)}
                                     : OutputChoice{static_cast<int>(placeOf(buffer, result.live))};
    if (!result.dependsOnOptions)
        return result;

    const auto definitionsFor = [&](const std::vector<int>& buffers) {
        std::string lines;
        for (const auto& [buffer, choice] : result.outputs)
            lines += fmt::format("#undef {0}\n#define {0} {1}\n", choice.macro, placeOf(buffer, buffers));
        return lines;
    };
    TextEdits edits(shader.text);
    for (const DrawDirective& directive : directives)
        edits.replace({directive.lineEnd - 1, directive.lineEnd},
                      fmt::format("{}{}{}", shader.text[directive.lineEnd - 1],
                                  shader.text[directive.lineEnd - 1] == '\n' ? "" : "\n",
                                  definitionsFor(directive.buffers)));
    result.text = edits.result() +
                  fmt::format("\n#ifndef {}\n{}#endif\n", result.outputs.begin()->second.macro, definitionsFor({0}));
    return result;
}

std::map<std::string, std::string> irisConstantsIn(const ForeignShader& shader) {
    const std::string_view text = shader.text;
    const std::map<std::string_view, std::string> oldDirectives{{"GAUX4FORMAT", "gaux4Format"},
                                                                {"SHADOWRES", "shadowMapResolution"},
                                                                {"SHADOWHPL", "shadowDistance"},
                                                                {"SHADOWFOV", "shadowMapFov"}};
    std::map<std::string, std::string> constants;
    for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
        std::string_view line = trim(Span{at, nextLine(text, at)}.of(text));
        line = trim(line.substr(line.starts_with("/*") ? 2 : 0));
        if (const auto old = oldDirectives.find(line.substr(0, line.find(':')));
            old != oldDirectives.end() && contains(line, "*/") && !shader.isSwitchedOff(at))
            constants[old->second] = trim(Span{old->first.size() + 1, line.find("*/")}.of(line));
        const std::vector<glsl::Token> words =
            glsl::tokenize(line.starts_with("const") ? line.substr(0, line.find(';')) : "");
        if (words.size() > 4 && words[3].is("=") && !shader.isSwitchedOff(at))
            constants[std::string(words[2].text)] = stretchOf(words, {4, words.size()}).of(line);
    }
    return constants;
}

std::string withoutFormatConstants(std::string_view text) {
    const std::vector<glsl::Token> words = glsl::tokenize(text);
    TextEdits edits(text);
    for (std::size_t at = 0; at + 5 < words.size(); ++at)
        if (words[at].is("const") && words[at + 2].text.ends_with("Format") &&
            words[at + 4].kind == glsl::Token::Word && words[at + 5].is(";") &&
            (irisBufferNamed(words[at + 2].text.substr(0, words[at + 2].text.size() - 6)) ||
             words[at + 2].text.starts_with("shadowcolor")))
            edits.remove(stretchOf(words, {at, at + 6}));
    return edits.result();
}

} // namespace vpfx::port
