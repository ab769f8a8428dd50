#include "rules/support/shaders.hpp"

namespace vpfx::rules {

std::span<const glsl::Token> tokensOf(const Shader& shader, const CompileError& error) {
    return std::span(shader.unit->tokens).subspan(error.statement.begin, error.statement.size());
}

bool mentions(const Shader& shader, const CompileError& error, std::string_view name) {
    return anyOf(tokensOf(shader, error), [&](const glsl::Token& token) { return token.is(name); });
}

std::vector<Edit> renamed(const Shader& shader, const glsl::Symbol* symbol, const std::string& to) {
    std::vector<Edit> edits;
    if (const auto places = symbol ? shader.spellingsOf(*symbol) : std::nullopt)
        for (const Place& place : *places)
            edits.push_back({place, to});
    return edits;
}

std::string freshName(const Shader& shader, std::string wanted) {
    const std::vector<glsl::Token> unread = shader.unreadWords();
    const auto isTaken = [&] {
        const auto isWanted = [&](const glsl::Token& token) { return token.is(wanted); };
        return anyOf(shader.unit->tokens, isWanted) || anyOf(unread, isWanted) ||
               anyOf(shader.unit->macros, [&](const glsl::Macro& macro) { return isWanted(macro.name); });
    };
    while (isTaken())
        wanted += '2';
    return wanted;
}

bool collides(const Shader& shader, const glsl::Symbol& symbol, const Profile& profile) {
    const auto known = profile.prelude.names.find(symbol.name);
    if (!shader.unit->hasPrelude || !symbol.isDeclared() || known == profile.prelude.names.end())
        return false;
    const Builtin* builtin = profile.findBuiltin(symbol.name);
    if (known->second == Prelude::Kind::Function && symbol.kind == glsl::Symbol::Function)
        return anyOf(shader.errors, [&](const CompileError& error) {
            return error.entry.token == symbol.name || error.token == &shader.unit->tokens[symbol.token];
        }); // else it is an overload
    if (known->second != Prelude::Kind::Macro)
        return symbol.global;
    // A macro for an expression breaks any declaration. One for a plain name can be hidden by a local one.
    return shader.unit->tokens[symbol.token].builtinMacro &&
           (symbol.global || !builtin || builtin->kind != Builtin::Matrix);
}

} // namespace vpfx::rules
