#include "core/convert/shader_opening.hpp"

#include "core/glsl/lexer.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

OpenedText::OpenedText(std::string_view text) {
    std::size_t end = 0;
    glsl::Lexer lexer(text);
    for (glsl::Token token = lexer.next(); token.is("#");) {
        const glsl::Directive directive = glsl::readDirective(lexer, token);
        if (directive.name != "version" && directive.name != "extension")
            break;
        // A block comment that begins on its line must not be cut through.
        const std::size_t lineEnd = nextLine(text, directive.whole.end);
        const std::string_view rest = Span{directive.whole.end, lineEnd}.of(text);
        end = contains(rest, "/*") && !contains(rest, "*/") ? directive.whole.end : lineEnd;
    }
    opening = text.substr(0, end);
    body = text.substr(end);
    if (!opening.empty() && !opening.ends_with('\n'))
        opening += '\n';
}

std::string openingFor(const minecraft::Game& game, std::string opening, int version, bool continuesLines) {
    constexpr int versionWithOutputLocations = 330;
    constexpr int versionWithLocations = 410;
    constexpr int versionWithContinuedLines = 420;
    const std::vector<glsl::Directive> versions = glsl::findDirectives(opening, {"version"});
    if (game.isCompiledByDriver || versions.empty() || versions[0].arguments.empty() ||
        textAt(versions[0].arguments, 1) == "es")
        return opening;
    if (!game.assignsLocations) {
        version = std::max(version, versionWithOutputLocations);
        const Span number = versions[0].arguments[0].spelling();
        opening.replace(number.begin, number.size(), std::to_string(version));
    }
    const auto require = [&](std::string_view extension) {
        if (!hasWord(opening, extension))
            opening += fmt::format("#extension {} : require\n", extension);
    };
    if (!game.assignsLocations && version < versionWithLocations)
        require("GL_ARB_separate_shader_objects");
    if (continuesLines && version < versionWithContinuedLines)
        require("GL_ARB_shading_language_420pack");
    return opening;
}

std::string withGuard(const std::string& text, std::string_view id) {
    std::string macro = "INCLUDED";
    for (const char c : ':' + upper(id))
        if (isUpper(c) || isDigit(c) || !macro.ends_with('_'))
            macro += isWordChar(c) ? c : '_';
    return fmt::format("#ifndef {0}\n#define {0}\n{1}{2}#endif\n", macro, text, text.ends_with('\n') ? "" : "\n");
}

std::string withoutVersion(std::string text) {
    const std::vector<glsl::Directive> versions = glsl::findDirectives(text, {"version"});
    std::for_each(versions.rbegin(), versions.rend(), [&](const glsl::Directive& version) {
        const bool endsLine = version.whole.end < text.size() && text[version.whole.end] == '\n';
        text.erase(version.whole.begin, version.whole.size() + (endsLine ? 1 : 0));
    });
    return text;
}

} // namespace vpfx::port
