#include "core/glsl/constants.hpp"
#include "core/glsl/functions.hpp"
#include "core/glsl/parser.hpp"
#include "core/glsl/typing.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

const Node* Parser::typed(Node& node) {
    assignType(node);
    node.folded = isConstantExpression(node);
    fold(node, unit_, Folding::ConstOnly);
    mention(node);
    return &node;
}

const Node* Parser::expression() {
    const Node* left = assignment();
    while (peek().is(",")) {
        const std::uint32_t comma = at_++;
        left = typed(make(Node::Binary, comma, left->first, {left, assignment()}));
    }
    return left;
}

const Node* Parser::assignment() {
    const Nesting nesting(depth_, limits_);
    const Node* left = binary(1);
    const std::uint32_t op = at_;
    if (accept("?")) {
        const Node* chosen = expression();
        expect(":");
        return typed(make(Node::Choice, op, left->first, {left, chosen, assignment()}));
    }
    if (peek().kind != Token::Mark || !peek().text.ends_with('='))
        return left;
    ++at_;
    return typed(make(Node::Assign, op, left->first, {left, assignment()}));
}

const Node* Parser::binary(int least) {
    const Node* left = unary();
    for (int precedence = precedenceOf(peek()); precedence >= least; precedence = precedenceOf(peek())) {
        const std::uint32_t op = at_++;
        left = typed(make(Node::Binary, op, left->first, {left, binary(precedence + 1)}));
    }
    return left;
}

const Node* Parser::unary() {
    const std::uint32_t first = at_;
    if (const Token& op = peek(); op.kind == Token::Mark && (op.is("-") || op.is("+") || op.is("!") || op.is("~") ||
                                                             op.is("++") || op.is("--"))) {
        const Nesting nesting(depth_, limits_);
        ++at_;
        return typed(make(op.text.size() == 2 ? Node::Step : Node::Unary, first, first, {unary()}));
    }
    for (const Node* value = primary();;) {
        const std::uint32_t op = at_;
        if (accept("[")) {
            const Node* index = expression();
            expect("]");
            value = typed(make(Node::Index, op, first, {value, index}));
        } else if (accept(".")) {
            if (peek().kind != Token::Word || typeNamed(peek().text))
                fail();
            ++at_;
            const bool method = accept("(");
            if (method)
                expect(")");
            value = typed(make(method ? Node::Length : Node::Field, op + 1, first, {value}));
        } else if (accept("++") || accept("--")) {
            value = typed(make(Node::Step, op, first, {value}));
        } else {
            return value;
        }
    }
}

Parser::Nodes Parser::arguments() {
    expect("(");
    Nodes list;
    at_ += peek().is("void") ? 1U : 0U;
    for (bool more = !peek().is(")"); more; more = accept(","))
        list.push_back(assignment());
    expect(")");
    return list;
}

const Node* Parser::call(std::uint32_t name) {
    Node& node = make(Node::Call, name, name, arguments());
    std::vector<const Symbol*> functions = names_[node.text];
    std::erase_if(functions, [](const Symbol* one) { return one->kind != Symbol::Function; });
    node.symbol = chooseOverload(functions, node.children);
    if (!node.symbol && !standardFunction(node.text)) {
        const Symbol* named = functions.empty() ? resolve(node.text) : functions.front();
        node.symbol = named && named->kind == Symbol::Function ? named : nullptr;
    }
    typed(node);
    node.illTyped = node.symbol && node.symbol->isDeclared() && !chooseOverload({node.symbol}, node.children);
    return &node;
}

const Node* Parser::primary() {
    const std::uint32_t first = at_;
    const Token& token = peek();
    if (accept("(")) {
        Node& inner = unfinished(*expression());
        expect(")");
        inner.first = first;
        inner.last = at_ - 1;
        return &inner;
    }
    if (token.kind == Token::Number || token.is("true") || token.is("false")) {
        ++at_;
        Node& literal = make(Node::Literal, first, first);
        literal.type = {token.kind == Token::Number ? literalBase(token.text) : Type::Bool};
        return typed(literal);
    }
    if (token.kind != Token::Word)
        fail();
    if (typeAt(0)) {
        Type type = typeSpecifier();
        Node& made = make(Node::Construct, first, first, arguments());
        type.length = type.length == Type::unsized ? static_cast<int>(made.children.size()) : type.length;
        made.type = type;
        return typed(made);
    }
    ++at_;
    if (peek().is("("))
        return call(first);
    Node& name = make(Node::Name, first, first);
    name.symbol = resolve(token.text);
    return typed(name);
}

} // namespace vpfx::glsl
