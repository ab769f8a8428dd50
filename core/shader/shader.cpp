#include "core/shader/shader.hpp"
#include "core/text/strings.hpp"
#include <set>

namespace vpfx {

namespace {

std::optional<Origin> findUnknownCode(const Shader& shader, const Profile& profile) {
    for (const ImportDirective& found : shader.prepared.imports)
        if (found.game && (found.game->text.empty() || found.game->isPartial))
            return found.directive;
    const bool lacksFunction = anyOf(shader.errors, [&](const CompileError& error) {
        return has(profile.newerFunctions, error.entry.token) && !shader.unit->global(error.entry.token);
    });
    for (const glsl::Directive& directive : shader.unit->directives) {
        if (!compilerIsOlder(profile) || !directive.active || directive.name != "extension" ||
            directive.arguments.empty())
            continue;
        const glsl::Token& name = directive.arguments[0];
        if ((lacksFunction && name.is("GL_ARB_gpu_shader5")) ||
            (has(profile.newerExtensions, name.text) &&
             contains(shader.result()->log, "extension not supported: " + std::string(name.text))))
            return shader.originOf(name);
    }
    return std::nullopt;
}

} // namespace

const Reflection* Shader::reflection() const {
    return result() && result()->state == CompileResult::Compiled ? &result()->reflection : nullptr;
}

std::optional<Place> Shader::placeOf(std::optional<Span> span) const {
    const Origin origin = span ? prepared.text().originOf(*span) : Origin{};
    return span && origin.writer == WrittenBy::Author && origin.place.text().size() == span->size() && origin.place.span
               ? std::optional(origin.place)
               : std::nullopt;
}

Origin Shader::originOf(const glsl::Node& node) const {
    const std::optional<Span> span = unit->spanOf(node);
    return span && placeOf(span) ? prepared.text().originOf(*span) : originOf(unit->tokens[node.token]);
}

Origin Shader::declarationOf(std::string_view name) const {
    if (const glsl::Symbol* symbol = unit->global(name))
        return originOf(*symbol);
    const glsl::Token* used =
        findIf(unit->tokens, [&](const glsl::Token& token) { return token.is(name) && isAuthors(token); });
    return used ? originOf(*used) : Origin{place()};
}

std::vector<glsl::Token> Shader::unreadWords() const {
    std::vector<bool> isRead(unit->text.size() + 1);
    for (const glsl::Token& token : unit->tokens)
        isRead[token.at] = true;
    for (const glsl::MacroUse& use : unit->macroUses)
        isRead[use.spelling.begin] = true;
    for (const glsl::Directive& directive : unit->directives)
        for (const glsl::Token& word : directive.arguments)
            isRead[word.at] = isRead[word.at] || directive.name != "define" || &word == directive.arguments.data();
    for (const glsl::Macro& macro : unit->macros)
        for (const glsl::Token& word : glsl::tokenize(macro.whole.of(unit->text)))
            if (has(macro.parameters, word.text))
                isRead[macro.whole.begin + word.at] = true;
    std::vector<glsl::Token> words;
    std::string_view before;
    for (const glsl::Token& token : glsl::tokenize(unit->text)) {
        if (token.kind == glsl::Token::Word && !isRead[token.at] && before != "." && before != "#" && isAuthors(token))
            words.push_back(token);
        before = token.text;
    }
    return words;
}

std::optional<std::vector<Place>> Shader::spellingsOf(const glsl::Symbol& symbol) const {
    std::set<std::uint32_t> offsets;
    std::set<std::uint32_t> others;
    for (const glsl::Mention& mention : unit->mentions) {
        const glsl::Token& token = unit->tokens[mention.token];
        if (mention.symbol == &symbol && token.pasted)
            return std::nullopt;
        if (token.text == symbol.name)
            (mention.symbol == &symbol ? offsets : others).insert(token.at);
    }
    // A word in code that is switched off is this symbol if it lies in its scope, and no other of that name is near.
    const bool reachesEnd = symbol.global || symbol.scopeEnd >= unit->tokens.size();
    const Span scope{symbol.global ? 0 : unit->tokens[symbol.token].outer.begin,
                     reachesEnd ? unit->text.size() : unit->tokens[symbol.scopeEnd].outer.end};
    for (const glsl::Token& word : unreadWords()) {
        if (word.text != symbol.name || word.at < scope.begin || word.at >= scope.end)
            continue;
        if (symbol.global && !others.empty())
            return std::nullopt;
        offsets.insert(word.at);
    }
    std::vector<Place> places;
    for (const std::uint32_t at : offsets) {
        const std::optional<Place> place = placeOf(Span{at, at + symbol.name.size()});
        if (!place || others.contains(at))
            return std::nullopt;
        places.push_back(*place);
    }
    return places;
}

std::vector<const glsl::Symbol*> varyingsOf(const glsl::Unit& unit, Stage stage) {
    const auto storage = stage == Stage::Vertex ? glsl::Symbol::Out : glsl::Symbol::In;
    std::vector<const glsl::Symbol*> varyings;
    for (const glsl::Symbol& symbol : unit.symbols)
        if (symbol.kind == glsl::Symbol::Variable && symbol.global && symbol.isDeclared() && symbol.storage == storage)
            varyings.push_back(&symbol);
    return varyings;
}

bool hasLocation(const glsl::Unit& unit, const glsl::Symbol& varying) {
    for (std::size_t at = varying.token; at-- > 0 && !unit.tokens[at].is(";") && !unit.tokens[at].is("}");)
        if (unit.tokens[at].is("location"))
            return true;
    return false;
}

void readErrors(Shader& shader, const Profile& profile, const Limits& limits) {
    if (!shader.result() || shader.result()->state != CompileResult::Failed)
        return;
    shader.errors = locateErrors(parseLog(shader.result()->log, limits.findings), shader.prepared.text(), *shader.unit,
                                 *shader.file.source);
    shader.unknownCode = findUnknownCode(shader, profile);
    if (shader.unknownCode)
        std::erase_if(shader.errors, [](const CompileError& error) { return !error.syntax; });
}

} // namespace vpfx
