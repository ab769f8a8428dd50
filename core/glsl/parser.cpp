#include "core/glsl/parser.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

void Parser::parse() {
    while (peek().kind != Token::End) {
        const std::uint32_t start = at_;
        try {
            if (!accept(";"))
                unit_.top.push_back(declaration());
        } catch (const Lost&) {
            recover();
            if (peek().is("{"))
                unit_.top.push_back(braces());
            at_ += at_ == start ? 1 : 0;
        }
    }
}

bool Parser::accept(std::string_view text) {
    const bool found = peek().is(text);
    at_ += found ? 1 : 0;
    return found;
}

void Parser::expect(std::string_view text) {
    if (!accept(text))
        fail();
}

void Parser::expectSemicolon() {
    if (accept(";"))
        return;
    const Token& next = peek();
    const Token& last = unit_.tokens[at_ - 1];
    const bool newLine = next.outer.begin > last.outer.end &&
                         Span{last.outer.end, next.outer.begin}.of(unit_.text).find_first_of("\r\n") != npos;
    if (!next.is("}") && next.kind != Token::End && !(newLine && next.kind == Token::Word))
        fail();
    unit_.errors.push_back({SyntaxError::MissingSemicolon, at_ - 1, at_});
}

void Parser::fail() {
    if (unit_.errors.empty() || unit_.errors.back().noticed != at_)
        unit_.errors.push_back({SyntaxError::Unexpected, at_, at_});
    throw Lost{};
}

void Parser::recover() {
    while (peek().kind != Token::End && !peek().is("{") && !peek().is("}") && !accept(";") &&
           !(peek().startsLine && atDeclaration() && at_ > unit_.errors.back().noticed))
        ++at_;
}

/// How far ahead the token after the bracket at `ahead` and its partner is.
std::size_t Parser::pastBrackets(std::size_t ahead) const {
    for (int open = 0; peek(ahead).kind != Token::End && !peek(ahead).is(";"); ++ahead) {
        if (peek(ahead).is("(") || peek(ahead).is("["))
            ++open;
        else if (peek(ahead).is(")") || peek(ahead).is("]"))
            --open;
        if (open == 0)
            return ahead + 1;
    }
    return ahead;
}

Node& Parser::make(Node::Kind kind, std::uint32_t token, std::uint32_t first, Nodes children) {
    Node& node = unit_.nodes.emplace_back();
    node.kind = kind;
    node.index = static_cast<std::uint32_t>(unit_.nodes.size() - 1);
    node.token = token;
    node.text = unit_.tokens[token].text;
    node.first = first;
    node.last = at_ - 1;
    node.children = std::move(children);
    for (const Node* child : node.children) {
        unfinished(*child).parent = &node;
        node.depth = std::max(node.depth, child->depth + 1);
    }
    Nesting::check(node.depth, limits_);
    return node;
}

Symbol& Parser::addSymbol(Symbol::Kind kind, std::uint32_t token, const Type& type) {
    Symbol& symbol =
        unit_.symbols.emplace_back(Symbol{kind, token == Symbol::nowhere ? "" : unit_.tokens[token].text, type});
    symbol.token = token;
    symbol.owner = function_;
    symbol.global = !function_ && kind != Symbol::Member && kind != Symbol::Parameter;
    if (symbol.isDeclared())
        unit_.mentions.push_back({token, &symbol});
    return symbol;
}

void Parser::bringIntoScope(Symbol& symbol) {
    open_.push_back(&symbol);
    names_[symbol.name].push_back(&symbol);
}

void Parser::closeScope(std::size_t size) {
    for (; open_.size() > size; open_.pop_back()) {
        open_.back()->scopeEnd = unit_.tokens[at_ - 1].is("}") ? at_ - 1 : at_;
        names_[open_.back()->name].pop_back();
    }
}

const Symbol* Parser::inScope(std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() || found->second.empty() ? nullptr : found->second.back();
}

const Symbol* Parser::resolve(std::string_view name) {
    if (const Symbol* declared = inScope(name))
        return declared;
    const auto [known, fresh] = builtins_.try_emplace(name);
    if (!fresh)
        return known->second;
    const bool inPrelude = unit_.hasPrelude && profile_.prelude.names.contains(name);
    const Builtin* builtin = inPrelude ? profile_.findBuiltin(name) : nullptr;
    const auto variables = standardVariables();
    const auto* standard = findIf(variables, [&](const StandardVariable& one) { return one.name == name; });
    if (!inPrelude && !standard)
        return nullptr;
    const std::string_view typeInPrelude = builtin ? builtin->type : "vec4"; // a member of the block that holds several
    const Symbol::Kind kind = builtin && builtin->kind == Builtin::Function ? Symbol::Function : Symbol::Variable;
    Symbol& symbol =
        addSymbol(kind, Symbol::nowhere, typeNamed(standard ? standard->type : typeInPrelude).value_or(Type{}));
    symbol.name = name;
    symbol.builtin = builtin;
    symbol.owner = nullptr;
    symbol.global = true;
    symbol.storage = inPrelude ? Symbol::Uniform : Symbol::In;
    return known->second = &symbol;
}

void Parser::mention(const Node& node) {
    if (!node.symbol)
        return;
    unfinished(*node.symbol).uses.push_back(&node);
    unit_.mentions.push_back({node.token, node.symbol});
}

} // namespace vpfx::glsl
