#include "core/glsl/unit.hpp"
#include "core/glsl/constants.hpp"
#include "core/glsl/parser.hpp"
#include "core/glsl/preprocessor.hpp"
#include "core/text/strings.hpp"
#include <fmt/format.h>
#include <utility>

namespace vpfx::glsl {

namespace {

bool endsStatement(const Token& token) {
    return token.is(";") || token.is("{") || token.is("}");
}

void markReached(const Unit& unit) {
    std::unordered_map<const Symbol*, std::vector<const Symbol*>> callees;
    for (const Symbol& function : unit.symbols)
        if (function.kind == Symbol::Function)
            for (const Node* call : function.uses)
                callees[functionOf(*call)].push_back(&function);
    std::vector<const Symbol*> pending = callees[nullptr];
    if (const Symbol* main = unit.global("main"))
        pending.push_back(main);
    while (!pending.empty()) {
        Symbol& function = unfinished(*pending.back());
        pending.pop_back();
        if (!std::exchange(function.reached, true))
            pending.insert(pending.end(), callees[&function].begin(), callees[&function].end());
    }
}

void listLiveNodes(Unit& unit) {
    for (const Node* top : unit.top)
        if (top->kind != Node::Function || !top->symbol || top->symbol->reached)
            eachNodeIn(*top, [&](const Node& node) { unit.live.push_back({node.kind, &node}); });
}

/// What can be known only once the whole text has been read.
void finishUnit(Unit& unit) {
    for (Symbol& symbol : unit.symbols)
        if (symbol.kind == Symbol::Variable || symbol.kind == Symbol::Parameter)
            symbol.written = anyOf(symbol.uses, [](const Node* use) { return accessOf(*use) != Access::Read; });
    for (Node& node : unit.nodes)
        if (!node.value)
            fold(node, unit, Folding::UnchangedVariables);
    markReached(unit);
    listLiveNodes(unit);
}

template <class Reader>
std::shared_ptr<const Unit> unitOf(std::string text, const Reader& fill) {
    auto unit = std::make_shared<Unit>();
    unit->text = std::move(text);
    try {
        fill(*unit);
    } catch (const PastLimit& past) {
        auto refused = std::make_shared<Unit>();
        refused->tokens.emplace_back();
        refused->work = unit->work;
        refused->limit = LimitHit{past.limit, past.what};
        return refused;
    }
    return unit;
}

} // namespace

const Symbol* Unit::global(std::string_view name) const {
    return findIf(symbols,
                  [&](const Symbol& symbol) { return symbol.global && symbol.isDeclared() && symbol.name == name; });
}

std::uint32_t Unit::tokenFrom(std::size_t offset) const {
    const auto found = std::partition_point(tokens.begin(), tokens.end() - 1,
                                            [&](const Token& token) { return token.outer.end <= offset; });
    return static_cast<std::uint32_t>(found - tokens.begin());
}

std::vector<const Symbol*> Unit::visibleAt(std::size_t offset) const {
    const std::uint32_t here = tokenFrom(offset);
    std::vector<const Symbol*> visible;
    for (const Symbol& symbol : symbols)
        if (symbol.kind != Symbol::Member && symbol.kind != Symbol::Block && symbol.token < here &&
            here <= symbol.scopeEnd)
            visible.push_back(&symbol);
    return visible;
}

Span Unit::statementsOf(Span range) const {
    while (range.begin > 0 && !endsStatement(tokens[range.begin - 1]))
        --range.begin;
    while (range.end < tokens.size() && (range.end == 0 || !endsStatement(tokens[range.end - 1])))
        ++range.end;
    return range;
}

std::optional<Span> Unit::spanOf(const Node& node) const {
    if (node.first > node.last)
        return std::nullopt;
    const Span span{tokens[node.first].site.begin, tokens[node.last].site.end};
    const auto inside = [&](std::size_t at) {
        return tokens[at].site.begin >= span.begin && tokens[at].site.end <= span.end;
    };
    for (std::size_t at = node.first; at <= node.last; ++at)
        if (!inside(at))
            return std::nullopt;
    const bool cut =
        (node.first > 0 && inside(node.first - 1)) || (node.last + 2 < tokens.size() && inside(node.last + 1));
    return cut ? std::nullopt : std::optional(span);
}

std::string Unit::spell(const Node& node) const {
    if (const auto span = spanOf(node); span && !contains(span->of(text), "\n"))
        return std::string(span->of(text));
    std::string words;
    for (std::size_t at = node.first; at <= node.last; ++at) {
        const bool tight =
            at == node.first || contains("(),.[]", tokens[at].text) || contains("(.[", tokens[at - 1].text);
        words.append(tight ? "" : " ").append(tokens[at].text);
    }
    return words;
}

std::string Unit::declarationOf(const Symbol& symbol) const {
    constexpr auto storages = std::to_array<std::string_view>({"", "const ", "in ", "out ", "inout ", "uniform "});
    if (symbol.builtin)
        return symbol.builtin->declaration();
    if (symbol.kind == Symbol::Struct || symbol.kind == Symbol::Block)
        return fmt::format("{}{}", symbol.kind == Symbol::Struct ? "struct " : storages[symbol.storage], symbol.name);
    std::string words = fmt::format("{}{} {}", storages[symbol.storage], symbol.type.name(), symbol.name);
    if (symbol.kind == Symbol::Function) {
        std::vector<std::string> parameters;
        parameters.reserve(symbol.members.size());
        for (const Symbol* parameter : symbol.members)
            parameters.push_back(declarationOf(*parameter));
        words += '(' + join(parameters, ", ") + ')';
    } else if (symbol.storage == Symbol::Const && symbol.initialiser()) {
        words += " = " + spell(*symbol.initialiser());
    }
    return words;
}

std::shared_ptr<const Unit> read(std::string text, Span prelude, const Profile& profile, const Limits& limits,
                                 const ForcedBranches& forced) {
    return unitOf(std::move(text), [&](Unit& unit) {
        preprocess(unit, prelude, profile, limits, forced);
        Parser(unit, profile, limits).parse();
        finishUnit(unit);
    });
}

std::shared_ptr<const Unit> readEveryBranch(std::string text, const Profile& profile, const Limits& limits) {
    return unitOf(std::move(text), [&](Unit& unit) {
        takeEveryBranch(unit, limits);
        Parser(unit, profile, limits).parse();
    });
}

} // namespace vpfx::glsl
