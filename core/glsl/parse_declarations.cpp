#include "core/glsl/parser.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

bool Parser::atQualifier() const {
    constexpr auto words = std::to_array<std::string_view>(
        {"const",    "in",        "out",      "inout",    "uniform",       "varying",      "attribute",
         "buffer",   "shared",    "flat",     "smooth",   "noperspective", "centroid",     "sample",
         "patch",    "invariant", "precise",  "highp",    "mediump",       "lowp",         "precision",
         "coherent", "volatile",  "restrict", "readonly", "writeonly",     "nonuniformEXT"});
    if (peek().is("layout"))
        return peek(1).is("(");
    return (peek(1).kind == Token::Word || (peek(1).is(";") && !function_)) && has(words, peek().text);
}

std::optional<Type> Parser::typeAt(std::size_t ahead) const {
    if (peek(ahead).kind != Token::Word)
        return std::nullopt;
    if (const Symbol* symbol = inScope(peek(ahead).text))
        return symbol->kind == Symbol::Struct ? std::optional(symbol->type) : std::nullopt;
    return typeNamed(peek(ahead).text);
}

bool Parser::atDeclaration() const {
    if (peek().kind != Token::Word)
        return false;
    if (peek().is("struct") || atQualifier())
        return true;
    if (typeAt(0))
        return !peek(peek(1).is("[") ? pastBrackets(1) : 1).is("(");
    // A type from an extension, or from an import whose text is not known.
    return peek(1).kind == Token::Word && !peek(1).startsLine && !inScope(peek().text) &&
           !has(std::to_array<std::string_view>({"return", "else", "do", "case"}), peek().text);
}

bool Parser::atFunctionDefinition() const {
    return peek(1).kind == Token::Word && peek(2).is("(") && typeAt(0) && peek(pastBrackets(2)).is("{");
}

Symbol::Storage Parser::qualifiers() {
    Symbol::Storage storage = Symbol::Plain;
    for (; atQualifier(); at_ += static_cast<std::uint32_t>(peek().is("layout") ? pastBrackets(1) : 1)) {
        const Token& word = peek();
        if (word.is("const") && storage == Symbol::Plain)
            storage = Symbol::Const;
        else if (word.is("in") || word.is("attribute") || word.is("varying"))
            storage = storage == Symbol::Out ? Symbol::InOut : Symbol::In;
        else if (word.is("out") || word.is("inout"))
            storage = word.is("inout") || storage == Symbol::In ? Symbol::InOut : Symbol::Out;
        else if (word.is("uniform") || word.is("buffer"))
            storage = Symbol::Uniform;
    }
    return storage;
}

void Parser::arraySuffix(Type& type) {
    while (accept("[")) {
        const Node* size = peek().is("]") ? nullptr : assignment();
        expect("]");
        if (type.length != 0)
            type = {}; // an array of arrays
        type.length = size && size->value && (*size->value)[0] >= 1 && (*size->value)[0] < 1e9
                          ? static_cast<int>((*size->value)[0])
                          : Type::unsized;
    }
}

std::uint32_t Parser::newName() {
    if (peek().kind != Token::Word || typeNamed(peek().text))
        fail();
    return at_++;
}

void Parser::members(Symbol& record) {
    const Nesting nesting(depth_, limits_);
    expect("{");
    while (!accept("}")) {
        qualifiers();
        const Type type = typeSpecifier();
        do {
            Symbol& member = addSymbol(Symbol::Member, newName(), type);
            arraySuffix(member.type);
            member.owner = &record;
            record.members.push_back(&member);
        } while (accept(","));
        expectSemicolon();
    }
}

Type Parser::typeSpecifier() {
    Type type;
    if (accept("struct")) {
        Symbol& record = addSymbol(Symbol::Struct, peek().is("{") ? Symbol::nowhere : newName(), {Type::Struct});
        record.type.record = &record;
        members(record);
        bringIntoScope(record);
        type = record.type;
    } else {
        if (peek().kind != Token::Word)
            fail();
        type = typeAt(0).value_or(Type{});
        if (type.record)
            unit_.mentions.push_back({at_, type.record});
        ++at_;
    }
    arraySuffix(type);
    return type;
}

const Node* Parser::block(Symbol::Storage storage, std::uint32_t first) {
    Symbol& record = addSymbol(Symbol::Block, at_++, {Type::Struct});
    record.type.record = &record;
    record.storage = storage;
    members(record);
    Nodes instance;
    if (peek().kind == Token::Word && !peek().startsLine) {
        instance.push_back(variable(record.type, storage));
    } else {
        for (const Symbol* part : record.members) {
            Symbol& member = unfinished(*part);
            member.kind = Symbol::Variable;
            member.storage = storage;
            member.global = true;
            bringIntoScope(member);
        }
    }
    expectSemicolon();
    Node& node = make(Node::Declaration, record.token, first, std::move(instance));
    node.symbol = &record;
    return record.node = &node;
}

const Node* Parser::initialiser() {
    const Nesting nesting(depth_, limits_);
    const std::uint32_t first = at_;
    if (!accept("{"))
        return assignment();
    Nodes items;
    do
        items.push_back(initialiser());
    while (accept(",") && !peek().is("}"));
    expect("}");
    return &make(Node::List, first, first, std::move(items));
}

static int lengthGivenBy(const Node& initialiser) {
    if (initialiser.kind == Node::List)
        return static_cast<int>(initialiser.children.size());
    return initialiser.type.length > 0 ? initialiser.type.length : Type::unsized;
}

const Node* Parser::variable(Type type, Symbol::Storage storage) {
    const std::uint32_t name = newName();
    arraySuffix(type);
    Symbol& symbol = addSymbol(Symbol::Variable, name, type);
    symbol.storage = storage;
    Nodes value;
    try {
        if (accept("="))
            value.push_back(initialiser());
    } catch (const Lost&) {
        bringIntoScope(symbol); // a half-typed value still declares its variable
        throw;
    }
    if (!value.empty() && type.length == Type::unsized)
        symbol.type.length = lengthGivenBy(*value[0]);
    bringIntoScope(symbol);
    Node& node = make(Node::Variable, name, name, std::move(value));
    node.symbol = &symbol;
    node.illTyped = !node.children.empty() && !node[0].type.convertsTo(type);
    return symbol.node = &node;
}

const Node* Parser::function(const Type& result, std::uint32_t first) {
    const std::uint32_t name = newName();
    expect("(");
    std::vector<const Symbol*> parameters;
    at_ += peek().is("void") && peek(1).is(")") ? 1U : 0U;
    for (bool more = !peek().is(")"); more; more = accept(",")) {
        const std::uint32_t start = at_;
        const Symbol::Storage storage = qualifiers();
        const Type type = typeSpecifier();
        Symbol& parameter =
            addSymbol(Symbol::Parameter, peek().kind == Token::Word ? newName() : Symbol::nowhere, type);
        arraySuffix(parameter.type);
        parameter.storage = storage;
        parameter.scopeEnd = at_;
        parameter.node = &make(Node::Variable, parameter.isDeclared() ? parameter.token : start, start);
        unfinished(*parameter.node).symbol = &parameter;
        parameters.push_back(&parameter);
    }
    expect(")");

    // A prototype and its definition are one symbol.
    const auto sameTypes = [](const Symbol* a, const Symbol* b) { return a->type == b->type; };
    const auto* earlier = findIf(names_[unit_.tokens[name].text], [&](const Symbol* one) {
        return one->kind == Symbol::Function && !(one->body() && peek().is("{")) &&
               std::equal(parameters.begin(), parameters.end(), one->members.begin(), one->members.end(), sameTypes);
    });
    Symbol& symbol = earlier ? unfinished(**earlier) : addSymbol(Symbol::Function, name, result);
    if (earlier)
        unit_.mentions.push_back({name, &symbol});
    else
        bringIntoScope(symbol);
    const bool leads = !symbol.body();
    if (leads)
        symbol.members = parameters;

    Nodes body;
    if (peek().is("{") && !function_) {
        const std::size_t scope = open_.size();
        function_ = &symbol;
        for (const Symbol* parameter : parameters) {
            unfinished(*parameter).owner = &symbol;
            bringIntoScope(unfinished(*parameter));
        }
        body.push_back(braces());
        closeScope(scope);
        function_ = nullptr;
    } else {
        expectSemicolon();
    }
    Node& node = make(Node::Function, name, first, std::move(body));
    node.symbol = &symbol;
    if (leads)
        symbol.node = &node;
    return &node;
}

const Node* Parser::declaration() {
    const std::uint32_t first = at_;
    const Symbol::Storage storage = qualifiers();
    if (storage > Symbol::Const && peek().kind == Token::Word && peek(1).is("{") && !peek().is("struct"))
        return block(storage, first);
    const std::uint32_t afterQualifiers = at_;
    Nodes variables;
    if (at_ > first && !typeAt(0) && peek().kind == Token::Word && (peek(1).is(";") || peek(1).is(","))) {
        expression(); // `invariant name;`
    } else if (at_ == first || !peek().is(";")) {
        const Type type = typeSpecifier();
        if (peek().kind == Token::Word && peek(1).is("("))
            return function(type, first);
        const bool bare =
            peek().is(";") || (unit_.tokens[at_ - 1].is("}") && peek().startsLine && peek(1).kind == Token::Word);
        for (bool more = !bare; more; more = accept(","))
            variables.push_back(variable(type, storage));
    }
    expectSemicolon();
    return &make(Node::Declaration, afterQualifiers, first, std::move(variables));
}

} // namespace vpfx::glsl
