#include "core/glsl/constants.hpp"
#include "core/glsl/preprocessor.hpp"

namespace vpfx::glsl {

namespace {

class Condition {
public:
    Condition(const std::vector<Token>& tokens, const Limits& limits) : tokens_(tokens), limits_(limits) {}

    double binary(int least) {
        double left = operand();
        while (at_ < tokens_.size() && precedenceOf(tokens_[at_]) >= least) {
            const Token& op = tokens_[at_++];
            left = applyOperator(op.text, left, binary(precedenceOf(op) + 1), Type::Int).value_or(0);
        }
        return left;
    }

private:
    double operand() {
        const Nesting nesting(depth_, limits_);
        if (at_ >= tokens_.size())
            return 0;
        const Token& token = tokens_[at_++];
        if (token.is("(")) {
            const double inner = binary(1);
            ++at_;
            return inner;
        }
        if (token.kind == Token::Mark)
            return applyUnary(token.text, operand(), Type::Int);
        return token.kind == Token::Number ? literalValue(token.text) : 0;
    }

    const std::vector<Token>& tokens_;
    const Limits& limits_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

} // namespace

bool conditionHolds(const std::vector<Token>& tokens, const Limits& limits) {
    return Condition(tokens, limits).binary(1) != 0;
}

int precedenceOf(const Token& token) {
    if (token.kind != Token::Mark)
        return 0;
    const bool single = token.text.size() == 1;
    const bool doubled = token.text.size() == 2 && token.text[0] == token.text[1];
    switch (token.text[0]) {
    case '|': return doubled ? 1 : single ? 4 : 0;
    case '^': return doubled ? 2 : single ? 5 : 0;
    case '&': return doubled ? 3 : single ? 6 : 0;
    case '=':
    case '!': return single ? 0 : 7;
    case '<':
    case '>': return doubled ? 9 : token.text.size() < 3 ? 8 : 0;
    case '+':
    case '-': return single ? 10 : 0;
    case '*':
    case '/':
    case '%': return single ? 11 : 0;
    default: return 0;
    }
}

} // namespace vpfx::glsl
