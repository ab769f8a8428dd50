#include "core/glsl/parser.hpp"

namespace vpfx::glsl {

const Node* Parser::braces() {
    const std::uint32_t first = at_++;
    const bool outermost = !outermostBrace_;
    const std::uint32_t blamed = *(outermostBrace_ = outermostBrace_.value_or(first));
    const std::size_t scope = open_.size();
    Nodes statements;
    while (!accept("}")) {
        if (peek().kind == Token::End || atFunctionDefinition()) {
            if (unit_.errors.empty() || unit_.errors.back().token != blamed)
                unit_.errors.push_back({SyntaxError::UnclosedBrace, blamed, at_});
            break;
        }
        statements.push_back(guardedStatement());
    }
    closeScope(scope);
    if (outermost)
        outermostBrace_.reset();
    return &make(Node::Block, first, first, std::move(statements));
}

const Node* Parser::guardedStatement() {
    const std::uint32_t first = at_;
    try {
        return statement();
    } catch (const Lost&) {
        recover();
        at_ += at_ == first && peek().kind != Token::End && !peek().is("}") ? 1U : 0U;
        return &make(Node::Empty, first, first);
    }
}

const Node* Parser::condition() {
    if (!atDeclaration())
        return expression();
    const Symbol::Storage storage = qualifiers();
    return variable(typeSpecifier(), storage);
}

const Node* Parser::loop() {
    const std::uint32_t first = at_;
    const std::size_t scope = open_.size();
    Nodes parts(4);
    if (accept("do")) {
        parts[3] = guardedStatement();
        expect("while");
        expect("(");
        parts[1] = expression();
        expect(")");
        expectSemicolon();
    } else {
        const bool counts = unit_.tokens[at_++].is("for");
        expect("(");
        parts[0] = counts ? statement() : nullptr;
        parts[1] = counts && peek().is(";") ? nullptr : condition();
        if (counts)
            expect(";");
        parts[2] = counts && !peek().is(")") ? expression() : nullptr;
        expect(")");
        parts[3] = guardedStatement();
    }
    closeScope(scope);
    for (const Node*& part : parts)
        part = part ? part : &make(Node::Empty, first, first);
    return &make(Node::Loop, first, first, std::move(parts));
}

const Node* Parser::statement() {
    const Nesting nesting(depth_, limits_);
    while (peek().is("[") && peek(1).is("["))
        at_ += static_cast<std::uint32_t>(pastBrackets(0)); // `[[unroll]]`
    const std::uint32_t first = at_;
    if (peek().is("{"))
        return braces();
    if (accept(";"))
        return &make(Node::Empty, first, first);
    if (peek().is("for") || peek().is("while") || peek().is("do"))
        return loop();

    Nodes parts;
    if (const bool isIf = accept("if"); isIf || accept("switch")) {
        expect("(");
        parts.push_back(expression());
        expect(")");
        do {
            const std::size_t scope = open_.size();
            parts.push_back(guardedStatement());
            closeScope(scope);
        } while (isIf && parts.size() == 2 && accept("else"));
        return &make(isIf ? Node::If : Node::Switch, first, first, std::move(parts));
    }
    if (const bool hasValue = accept("case"); hasValue || accept("default")) {
        if (hasValue)
            parts.push_back(expression());
        expect(":");
        return &make(Node::Case, first, first, std::move(parts));
    }
    if (const bool returns = accept("return");
        returns || accept("break") || accept("continue") || accept("discard") ||
        (peek(1).is(";") && (accept("demote") || accept("terminateInvocation")))) {
        if (returns && !peek().is(";"))
            parts.push_back(expression());
        expectSemicolon();
        return &make(Node::Jump, first, first, std::move(parts));
    }
    if (peek().is("else"))
        fail();
    if (atDeclaration())
        return declaration();
    const Node* value = expression();
    expectSemicolon();
    return value;
}

} // namespace vpfx::glsl
