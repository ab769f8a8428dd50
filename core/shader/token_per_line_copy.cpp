#include "core/shader/token_per_line_copy.hpp"

#include "core/text/strings.hpp"

#include <charconv>
#include <fmt/format.h>

namespace vpfx {

namespace {

/// A renamed variable is called this, and then the index of the node that declares it.
constexpr std::string_view renamedPrefix = "vpfxNode";

/// What a pass is linked by keeps its name, which no other global has.
bool canBeRenamed(const glsl::Symbol& symbol) {
    const bool isPrivate = symbol.storage == glsl::Symbol::Plain || symbol.storage == glsl::Symbol::Const;
    return symbol.node &&
           (symbol.kind == glsl::Symbol::Parameter || (symbol.kind == glsl::Symbol::Variable && isPrivate));
}

std::string spelledOut(const glsl::Directive& directive) {
    std::string line = fmt::format("#{}", directive.name);
    for (const glsl::Token& word : directive.arguments)
        line.append(" ").append(word.text);
    return line + '\n';
}

/// For each token, whether it is part of a function that never runs.
std::vector<bool> unreachedTokens(const glsl::Unit& unit) {
    std::vector<bool> unreached(unit.tokens.size());
    for (const glsl::Node* top : unit.top)
        if (top->kind == glsl::Node::Function && !top->children.empty() && top->symbol && !top->symbol->reached)
            std::fill(unreached.begin() + top->first, unreached.begin() + top->last + 1, true);
    return unreached;
}

} // namespace

TokenPerLineCopy::TokenPerLineCopy(const glsl::Unit& unit, const Profile& profile, Functions functions) : unit_(unit) {
    const std::vector<bool> unreached = unreachedTokens(unit);
    std::vector<const glsl::Symbol*> renamed(unit.tokens.size());
    for (const glsl::Mention& mention : unit.mentions)
        if (canBeRenamed(*mention.symbol))
            renamed[mention.token] = mention.symbol;

    auto directive = unit.directives.begin();
    for (std::uint32_t at = 0; at + 1 < unit.tokens.size(); ++at) {
        for (; directive != unit.directives.end() && directive->whole.begin < unit.tokens[at].outer.begin;
             ++directive) {
            if (directive->active && has(std::array{"version", "extension", "pragma", "undef"}, directive->name))
                addLines(spelledOut(*directive));
            if (directive->active && directive->name == "version" && unit.hasPrelude)
                addLines(profile.prelude.text);
        }
        if (unreached[at] && functions == Functions::Reached)
            continue;
        if (renamed[at])
            text_.append(renamedPrefix).append(std::to_string(renamed[at]->node->index));
        else
            text_.append(unit.tokens[at].text);
        text_ += '\n';
        tokens_.emplace_back(at);
    }
}

void TokenPerLineCopy::addLines(std::string_view lines) {
    text_ += lines;
    tokens_.resize(tokens_.size() + static_cast<std::size_t>(std::ranges::count(lines, '\n')));
}

std::optional<std::uint32_t> TokenPerLineCopy::tokenOn(std::size_t line) const {
    return line < tokens_.size() ? tokens_[line] : std::nullopt;
}

const glsl::Symbol* TokenPerLineCopy::symbolCalled(std::string_view name) const {
    if (std::size_t node = npos; name.starts_with(renamedPrefix)) {
        std::from_chars(name.data() + renamedPrefix.size(), name.data() + name.size(), node);
        return node < unit_.nodes.size() ? unit_.nodes[node].symbol : nullptr;
    }
    const glsl::Symbol* global = unit_.global(name);
    return global && global->node && !canBeRenamed(*global) && global->kind != glsl::Symbol::Function ? global
                                                                                                      : nullptr;
}

} // namespace vpfx
