#include "core/formats/minecraft/opengl_text.hpp"

#include "core/glsl/lexer.hpp"
#include "core/glsl/type.hpp"
#include "core/profile/stage.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx::minecraft {

namespace {

/// The game draws a quad as two triangles of its corners, which are numbered anticlockwise from the bottom left.
constexpr std::string_view quadIndexDefines = "#define gl_VertexID (gl_VertexIndex < 3 ? gl_VertexIndex : "
                                              "(gl_VertexIndex - 1) & 3)\n#define gl_InstanceID gl_InstanceIndex\n";
constexpr std::string_view quadCorner = "vec4(((gl_VertexID + 1) >> 1) & 1, gl_VertexID >> 1, 0.0, 1.0)";
constexpr std::string_view unfedAttribute = "vec4(0.0, 0.0, 0.0, 1.0)";

struct Replacement {
    Span span;
    std::string text;
};

/// Drivers take a macro of several lines in any version of GLSL, and our compiler only from 420 on.
void joinContinuedLines(MappedText& mapped) {
    const std::string& text = mapped.text();
    MappedText joined;
    std::size_t copied = 0;
    for (const glsl::Directive& macro :
         glsl::findDirectives(contains(text, "\\") ? std::string_view(text) : "", {"define"})) {
        for (std::size_t at = text.find('\\', macro.whole.begin); at < macro.whole.end; at = text.find('\\', at + 1)) {
            if (text[at + 1] != '\n' && text[at + 1] != '\r')
                continue;
            joined.copy(mapped, {copied, at});
            copied = nextLine(text, at);
        }
    }
    if (copied == 0)
        return;
    joined.copy(mapped, {copied, text.size()});
    mapped = std::move(joined);
}

/// Makes plain variables of the uniforms outside a block, and of the vertex attributes. It goes by the tokens, since
/// the text must be ready before there is a tree.
class DeclarationRewriter {
public:
    DeclarationRewriter(Prepared& shader, Stage stage, const Game& game)
        : shader_(shader), stage_(stage), game_(game), tokens_(glsl::tokenize(shader.text().text())) {}

    void run() && {
        int depth = 0;
        for (std::size_t at = 0; at + 3 < tokens_.size(); ++at) {
            const glsl::Token& token = tokens_[at];
            depth +=
                static_cast<int>(token.is("{") || token.is("(")) - static_cast<int>(token.is("}") || token.is(")"));
            if (depth == 0 && (token.is("uniform") || (token.is("in") && stage_ == Stage::Vertex)))
                rewrite(at);
        }
        MappedText result;
        std::size_t copied = 0;
        for (const Replacement& one : replacements_) {
            result.copy(shader_.text(), {copied, one.span.begin});
            Origin origin = shader_.text().originOf(one.span);
            origin.writer = WrittenBy::Game;
            result.invent(one.text, origin);
            copied = one.span.end;
        }
        result.copy(shader_.text(), {copied, shader_.text().text().size()});
        shader_.expansion.text = std::move(result);
    }

private:
    /// Where the `layout(...)` before a token begins, or else the token.
    [[nodiscard]] std::size_t startOf(std::size_t keyword) const {
        constexpr std::size_t length = 6; // layout ( location = 0 )
        const bool hasLayout =
            keyword >= length && tokens_[keyword - length].is("layout") && tokens_[keyword - 1].is(")");
        return tokens_[hasLayout ? keyword - length : keyword].at;
    }

    void rewrite(std::size_t keyword) {
        const std::size_t typeAt =
            keyword + (tokens_[keyword + 1].text.ends_with('p') ? 2 : 1); // after `highp` or the like
        const std::optional<glsl::Type> type = glsl::typeNamed(tokens_[typeAt].text);
        if (!type || type->base < glsl::Type::Bool ||
            (!replacements_.empty() && startOf(keyword) < replacements_.back().span.end))
            return;
        replacements_.push_back({{startOf(keyword), tokens_[keyword].spelling().end}, ""});
        int depth = 0;
        for (std::size_t at = typeAt + 1; at + 1 < tokens_.size() && !tokens_[at].is(";"); ++at) {
            const bool isName = depth == 0 && (at == typeAt + 1 || tokens_[at - 1].is(","));
            depth += static_cast<int>(tokens_[at].is("(") || tokens_[at].is("{")) -
                     static_cast<int>(tokens_[at].is(")") || tokens_[at].is("}"));
            if (isName && (tokens_[at + 1].is(";") || tokens_[at + 1].is(",")))
                giveValue(tokens_[at], *type, tokens_[keyword].is("in"));
        }
    }

    void giveValue(const glsl::Token& name, const glsl::Type& type, bool isAttribute) {
        const bool isCorner = isAttribute && game_.drawsQuad && name.is("Position");
        const std::string_view attribute = isCorner ? quadCorner : unfedAttribute;
        const std::size_t end = name.spelling().end;
        replacements_.push_back(
            {{end, end}, fmt::format(" = {}({})", type.name(), isAttribute && type.columns == 1 ? attribute : "0")});
        if (!isCorner)
            shader_.unfed.push_back({isAttribute ? OpenGlDeclaration::Attribute : OpenGlDeclaration::UnsetUniform,
                                     std::string(name.text), shader_.text().originOf(name.spelling())});
    }

    Prepared& shader_;
    const Stage stage_;
    const Game& game_;
    const std::vector<glsl::Token> tokens_;
    std::vector<Replacement> replacements_;
};

} // namespace

void adaptFromOpenGl(Prepared& shader, const Source& root, const Game& game) {
    joinContinuedLines(shader.expansion.text);
    DeclarationRewriter(shader, stageOf(root.name()), game).run();
    MappedText& text = shader.expansion.text;
    const auto spells = [&](std::string_view word) { return findWord(text.text(), word) != npos; };
    std::string lines;
    if (spells("gl_VertexID") || spells("gl_InstanceID"))
        lines += game.drawsQuad ? quadIndexDefines : game.injectedDefines;
    if (spells("VULKAN"))
        lines += "#undef VULKAN\n";
    for (const std::string_view word : vulkanWords)
        if (anyOf(spells(word) ? glsl::tokenize(text.text()) : std::vector<glsl::Token>(),
                  [&](const glsl::Token& token) { return token.is(word); }))
            lines += fmt::format("#define {0} {0}_\n", word);
    const std::vector<glsl::Directive> versions =
        glsl::findDirectives(lines.empty() ? "" : std::string_view(text.text()), {"version"});
    if (!versions.empty())
        text.insertAfterLine(versions.front().whole.begin, lines, {{&root}, {}, WrittenBy::Game});
}

} // namespace vpfx::minecraft
