#include "core/port/declarations.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/port/bundle.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

/// Nothing if they name no storage.
std::optional<Declaration> withQualifiers(std::span<const glsl::Token> words) {
    constexpr auto storages = std::to_array<std::string_view>({"uniform", "attribute", "varying", "in", "out"});
    Declaration found{};
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (has(storages, words[at].text)) {
            found.storage =
                static_cast<Declaration::Storage>(std::ranges::find(storages, words[at].text) - storages.begin());
            found.keyword = words[at];
        }
        found.isFlat = found.isFlat || words[at].is("flat");
        if (words[at].is("location"))
            found.location = wholeNumberIn(textAt(words, at + 2));
    }
    return found.keyword.text.empty() ? std::nullopt : std::optional(found);
}

Declaration::Variable declaredVariable(const glsl::Unit& unit, const glsl::Symbol& symbol, std::string writtenType) {
    Declaration::Variable variable{unit.tokens[symbol.token], symbol.type, std::move(writtenType)};
    if (const std::optional<Bracketed> brackets = bracketedAt(unit.tokens, symbol.token + 1))
        variable.brackets = stretchOf(unit.tokens, {symbol.token + 1, brackets->closing + 1}).of(unit.text);
    if (const glsl::Node* value = symbol.initialiser())
        variable.initialiser = unit.spanOf(*value);
    return variable;
}

std::optional<Declaration> declarationAt(const glsl::Unit& unit, const glsl::Node& node) {
    std::optional<Declaration> found =
        withQualifiers(std::span(unit.tokens).subspan(node.first, node.token - node.first));
    if (!found || !unit.tokens[node.last].is(";") || (!node.symbol && node.children.empty()))
        return std::nullopt;
    found->whole = stretchOf(unit.tokens, {node.first, node.last + 1});
    const auto directive = std::ranges::lower_bound(unit.directives, found->whole.begin, {},
                                                    [](const glsl::Directive& one) { return one.whole.begin; });
    if (directive != unit.directives.end() && directive->whole.begin < found->whole.end)
        return std::nullopt; // an `#if` cuts through it
    if (const glsl::Symbol* block = node.symbol) {
        found->block = block->name;
        found->hasInstanceName = !node.children.empty();
        for (const glsl::Symbol* member : block->members)
            found->variables.push_back(declaredVariable(unit, *member, member->type.element().name()));
        return found;
    }
    const std::string type(stretchOf(unit.tokens, {node.token, node[0].token}).of(unit.text));
    for (const glsl::Node* variable : node.children)
        found->variables.push_back(declaredVariable(unit, *variable->symbol, type));
    return found;
}

} // namespace

bool Declaration::Variable::isSampler() const {
    return anyOf(std::array{"sampler", "isampler", "usampler", "image", "iimage", "uimage"},
                 [&](const char* start) { return writtenType.starts_with(start); });
}

Declarations::Declarations(std::string text, const Limits& limits)
    : unit(glsl::readEveryBranch(std::move(text), vpfxProfile(), limits)) {
    if (unit->limit)
        refuseAt(unit->limit->limit, unit->limit->what, limits);
    for (const glsl::Node& node : unit->nodes)
        if (std::optional<Declaration> found =
                node.kind == glsl::Node::Declaration ? declarationAt(*unit, node) : std::nullopt)
            all.push_back(std::move(*found));
}

} // namespace vpfx::port
