#include "core/assist/outline.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::assist {

static Heading::Kind headingKindOf(const glsl::Symbol& symbol) {
    if (symbol.kind == glsl::Symbol::Function)
        return Heading::Function;
    if (symbol.kind != glsl::Symbol::Variable)
        return Heading::Struct;
    return symbol.storage == glsl::Symbol::Const ? Heading::Constant : Heading::Variable;
}

std::vector<Heading> outlineOf(const Cursor& cursor) {
    const Pack& pack = cursor.text.pack;
    std::vector<Heading> headings;
    const auto addPart = [&](Heading::Kind kind, std::string name, std::string detail, const Place& whole,
                             const Place& word) {
        if (whole.file == &cursor.file && !trim(name).empty())
            headings.push_back({kind,
                                std::move(name),
                                std::move(detail),
                                {std::min(word.span->begin, whole.span->begin), whole.span->end},
                                *word.span});
    };
    for (const vpfx::Texture& texture : pack.graph.textures())
        addPart(Heading::Texture, texture.name.text, texture.path.text, texture.place, texture.name.place);
    for (const vpfx::Target& target : pack.graph.targets())
        addPart(Heading::Target, target.id.text, replaceAll(sizeInWords(pack, target), "at scale", "scale"),
                target.place, target.id.place);
    for (const Pass& pass : pack.graph.passes)
        if (!pass.isImplied)
            addPart(Heading::Pass, pass.name(), pass.output ? "to " + pass.output.text : "", pass.place,
                    pass.namePlace());
    if (!cursor.shader)
        return headings;
    const Shader& shader = *cursor.shader;
    const auto addGlsl = [&](Heading::Kind kind, const glsl::Token& name, std::string detail,
                             std::optional<Span> whole) {
        const std::optional<Place> word = spellingOf(shader, name);
        const std::optional<Place> all = shader.placeOf(whole);
        if (word && word->file == &cursor.file)
            headings.push_back({kind, std::string(name.text), std::move(detail),
                                all && all->span->begin <= word->span->begin && all->span->end >= word->span->end
                                    ? *all->span
                                    : *word->span,
                                *word->span});
    };
    for (const glsl::Macro& macro : shader.unit->macros)
        addGlsl(Heading::Constant, macro.name, "#define", macro.whole);
    for (const glsl::Symbol& symbol : shader.unit->symbols)
        if (symbol.global && symbol.isDeclared() && symbol.kind != glsl::Symbol::Member &&
            symbol.kind != glsl::Symbol::Parameter)
            addGlsl(headingKindOf(symbol), shader.unit->tokens[symbol.body() ? symbol.node->token : symbol.token],
                    shorten(shader.unit->declarationOf(symbol), 120),
                    symbol.node ? shader.unit->spanOf(*symbol.node) : std::nullopt);
    std::ranges::sort(headings, {}, [](const Heading& heading) { return heading.word.begin; });
    return headings;
}

} // namespace vpfx::assist
