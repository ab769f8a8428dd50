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

static int precedenceAmong(std::string_view sign, std::initializer_list<std::pair<std::string_view, int>> operators) {
    for (const auto& [spelling, precedence] : operators)
        if (sign == spelling)
            return precedence;
    return 0;
}

int precedenceOf(const Token& token) {
    if (token.kind != Token::Mark)
        return 0;
    const std::string_view sign = token.text;
    // Most signs, such as brackets, are told from the operators by their first character.
    switch (sign[0]) {
    case '|': return precedenceAmong(sign, {{"||", 1}, {"|", 4}});
    case '^': return precedenceAmong(sign, {{"^^", 2}, {"^", 5}});
    case '&': return precedenceAmong(sign, {{"&&", 3}, {"&", 6}});
    case '=':
    case '!': return precedenceAmong(sign, {{"==", 7}, {"!=", 7}});
    case '<': return precedenceAmong(sign, {{"<", 8}, {"<=", 8}, {"<<", 9}});
    case '>': return precedenceAmong(sign, {{">", 8}, {">=", 8}, {">>", 9}});
    case '+':
    case '-': return sign.size() == 1 ? 10 : 0;
    case '*':
    case '/':
    case '%': return sign.size() == 1 ? 11 : 0;
    default: return 0;
    }
}

} // namespace vpfx::glsl
