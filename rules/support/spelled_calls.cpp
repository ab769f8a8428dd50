#include "rules/support/spelled_calls.hpp"

#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

std::optional<Place> placeOfName(const Culprit& call) {
    const glsl::Token& name = call.shader.unit->tokens[call.node.token];
    return name.pasted ? std::nullopt : call.shader.placeOf(name.spelling());
}

/// Reads the text on from the function's name, and checks that the compiler got the same brackets and commas.
std::optional<SpelledCall> spellingOf(const Culprit& call) {
    const glsl::Unit& unit = *call.shader.unit;
    const glsl::Token& name = unit.tokens[call.node.token];
    glsl::Lexer lexer(unit.text);
    lexer.skipTo(name.spelling().end);
    glsl::Token token = lexer.next();
    if (token.at != unit.tokens[call.node.token + 1].at)
        return std::nullopt;
    std::vector<Place> arguments;
    for (const glsl::Node* argument : call.node.children) {
        token = lexer.next();
        Span span{token.at, token.at};
        for (int depth = 0; depth > 0 || (!token.is(",") && !token.is(")")); token = lexer.next()) {
            if (token.kind == glsl::Token::End || token.text.starts_with('#'))
                return std::nullopt;
            depth += token.is("(") ? 1 : 0;
            depth -= token.is(")") ? 1 : 0;
            span.end = token.spelling().end;
        }
        const std::optional<Place> place = call.shader.placeOf(span);
        if (!place || token.at != unit.tokens[argument->last + 1].at)
            return std::nullopt;
        arguments.push_back(*place);
    }
    const std::optional<Place> whole = call.shader.placeOf(Span{name.at, token.spelling().end});
    return whole ? std::optional(SpelledCall{*whole, std::move(arguments)}) : std::nullopt;
}

} // namespace

std::string SpelledCall::asOperand(std::size_t argument) const {
    const std::string text(arguments[argument].text());
    return anyOf(uses, [&](const Culprit& use) { return isLoose(use.node[argument]); }) ? '(' + text + ')' : text;
}

void SpelledCalls::gather(const Shader& shader) {
    const bool isUnderstood = !shader.unit->limit && shader.unit->errors.empty();
    for (const glsl::Token& token : isUnderstood ? std::vector<glsl::Token>() : glsl::tokenize(shader.unit->text))
        if (const std::optional<Place> name = token.is(function_) ? shader.placeOf(token.spelling()) : std::nullopt)
            byName_[*name].reset();
    std::optional<std::set<std::string_view>> unreadWords;
    const auto isUnread = [&](std::string_view word) {
        if (!unreadWords) {
            unreadWords.emplace();
            for (const glsl::Token& token : shader.unreadWords())
                unreadWords->insert(token.text);
        }
        return unreadWords->contains(word);
    };
    for (const glsl::Node& node : shader.unit->nodes) {
        out_.spend();
        const Culprit use{shader, node};
        const std::optional<Place> name = node.is(glsl::Node::Call, function_) ? placeOfName(use) : std::nullopt;
        if (!name)
            continue;
        out_.spend(node.last - node.first);
        const std::optional<SpelledCall> spelled = spellingOf(use);
        std::optional<SpelledCall>& known = byName_.try_emplace(*name, spelled).first->second;
        if (!known || !spelled) {
            known.reset();
            continue;
        }
        const glsl::Macro* macro = shader.unit->tokens[node.token].macro;
        known->uses.push_back(use);
        known->hasUnreadUses = known->hasUnreadUses || (macro && isUnread(macro->name.text));
    }
}

const SpelledCall* SpelledCalls::of(const Culprit& call) {
    if (!std::exchange(gathered_, true))
        for (const Shader& shader : facts_.shaders.used)
            gather(shader);
    const std::optional<Place> name = placeOfName(call);
    const auto found = name ? byName_.find(*name) : byName_.end();
    if (found == byName_.end())
        return nullptr;
    const std::optional<SpelledCall>& known = found->second;
    if (!known)
        return nullptr;
    out_.spend(known->uses.size());
    return &*known;
}

} // namespace vpfx::rules
