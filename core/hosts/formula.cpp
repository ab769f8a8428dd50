#include "core/hosts/formula.hpp"

#include "core/glsl/preprocessor.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <cstdlib>

namespace vpfx::port {

namespace {

class FormulaParser {
public:
    FormulaParser(std::vector<glsl::Token> words, Precedence precedence)
        : words_(std::move(words)), precedence_(precedence) {}

    std::optional<Formula> run() {
        Formula formula = binary(1);
        return isBroken_ || at_ < words_.size() ? std::nullopt : std::optional(std::move(formula));
    }

private:
    bool accept(std::string_view text) {
        const bool isThere = textAt(words_, at_) == text;
        at_ += isThere ? 1U : 0U;
        return isThere;
    }

    void expect(std::string_view text) { isBroken_ = isBroken_ || !accept(text); }

    /// 0 for what is no operator.
    [[nodiscard]] int precedenceOf(glsl::Token sign) const {
        if (has(std::array{"&", "|", "^", "^^", "<<", ">>"}, sign.text))
            return 0;
        if (precedence_ == Precedence::AsInIris && sign.is("&&"))
            sign.text = "||";
        if (precedence_ == Precedence::AsInIris && (sign.is("==") || sign.is("!=")))
            sign.text = "<";
        return glsl::precedenceOf(sign);
    }

    Formula binary(int least) {
        Formula left = operand();
        while (!isBroken_ && at_ < words_.size() && precedenceOf(words_[at_]) >= least) {
            const glsl::Token& sign = words_[at_++];
            Formula joined{Formula::Operator, std::string(sign.text)};
            joined.parts.push_back(std::move(left));
            joined.parts.push_back(binary(precedenceOf(sign) + 1));
            left = std::move(joined);
        }
        return left;
    }

    Formula operand() {
        accept("$");
        isBroken_ = isBroken_ || at_ == words_.size();
        if (isBroken_)
            return {};
        const glsl::Token& word = words_[at_++];
        if (word.is("-") || word.is("+") || word.is("!"))
            return {Formula::Operator, std::string(word.text), {operand()}};
        if (word.is("(")) {
            Formula inner = binary(1);
            expect(")");
            return inner;
        }
        isBroken_ = word.kind != glsl::Token::Word && !(word.kind == glsl::Token::Number && leadingNumber(word.text));
        Formula found{word.kind == glsl::Token::Word ? Formula::Name : Formula::Number, std::string(word.text)};
        if (found.kind == Formula::Name && accept("(")) {
            found.kind = Formula::Call;
            for (bool hasMore = textAt(words_, at_) != ")"; hasMore && !isBroken_; hasMore = accept(","))
                found.parts.push_back(binary(1));
            expect(")");
        }
        // `.0.3` is one token, and `.x` is two.
        while (found.kind == Formula::Name && (textAt(words_, at_).starts_with('.') || found.text.ends_with('.')) &&
               at_ < words_.size())
            found.text += words_[at_++].text;
        return found;
    }

    std::vector<glsl::Token> words_;
    Precedence precedence_;
    std::size_t at_ = 0;
    bool isBroken_ = false;
};

std::optional<double> applyToOne(std::string_view name, double a) {
    const std::map<std::string_view, double> results{{"-", -a},
                                                     {"+", a},
                                                     {"!", a == 0},
                                                     {"floor", std::floor(a)},
                                                     {"ceil", std::ceil(a)},
                                                     {"round", std::round(a)},
                                                     {"abs", std::abs(a)},
                                                     {"sqrt", std::sqrt(a)}};
    return results.contains(name) ? std::optional(results.at(name)) : std::nullopt;
}

std::optional<double> applyToTwo(std::string_view name, double a, double b) {
    const std::map<std::string_view, double> results{{"+", a + b},
                                                     {"-", a - b},
                                                     {"*", a * b},
                                                     {"/", a / b},
                                                     {"&&", a != 0 && b != 0},
                                                     {"||", a != 0 || b != 0},
                                                     {"<", a < b},
                                                     {">", a > b},
                                                     {"<=", a <= b},
                                                     {">=", a >= b},
                                                     {"==", a == b},
                                                     {"!=", a != b},
                                                     {"min", std::min(a, b)},
                                                     {"max", std::max(a, b)},
                                                     {"pow", std::pow(a, b)}};
    return results.contains(name) ? std::optional(results.at(name)) : std::nullopt;
}

} // namespace

std::optional<Formula> parseFormula(std::string_view text, Precedence precedence) {
    // This also bounds how deep it is.
    constexpr std::size_t mostWords = 1000;
    std::vector<glsl::Token> words = glsl::tokenize(text);
    return words.size() > mostWords ? std::nullopt : FormulaParser(std::move(words), precedence).run();
}

std::optional<double> evaluate(const Formula& formula,
                               const std::function<std::optional<double>(std::string_view)>& valueOf) {
    if (formula.kind == Formula::Number)
        return leadingNumber(formula.text);
    if (formula.kind == Formula::Name)
        return valueOf(formula.text);
    std::vector<double> operands;
    for (const Formula& part : formula.parts) {
        const std::optional<double> operand = evaluate(part, valueOf);
        if (!operand)
            return std::nullopt;
        operands.push_back(*operand);
    }
    if (operands.size() == 1)
        return applyToOne(formula.text, operands[0]);
    return operands.size() == 2 ? applyToTwo(formula.text, operands[0], operands[1]) : std::nullopt;
}

std::optional<double> leadingNumber(std::string_view text) {
    text = trim(text);
    const std::string digits(text.substr(0, text.find_first_not_of("0123456789+-.eE")));
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    const bool isRead = end != digits.c_str();
    return isRead && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

} // namespace vpfx::port
