#include "core/glsl/constants.hpp"
#include "core/text/strings.hpp"
#include <cmath>
#include <cstdlib>
#include <numbers>

namespace vpfx::glsl {

namespace {

std::uint32_t bitsOf(double whole) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(whole, 4294967296.0)));
}

double asBase(double value, Type::Base base) {
    if (base == Type::Bool)
        return value != 0 ? 1 : 0;
    if (!(std::abs(value) < 3e38))
        return base >= Type::Float ? value * 1e300 : 0;
    if (base == Type::Int)
        return static_cast<std::int32_t>(bitsOf(value));
    return base == Type::Uint ? static_cast<double>(bitsOf(value)) : static_cast<float>(value);
}

std::optional<double> applyFunction(std::string_view name, const std::array<double, 3>& x) {
    if (name == "abs")
        return std::abs(x[0]);
    if (name == "min" || name == "max")
        return name == "min" ? std::min(x[0], x[1]) : std::max(x[0], x[1]);
    if (name == "clamp" && x[1] <= x[2])
        return std::clamp(x[0], x[1], x[2]);
    if (name == "floor" || name == "ceil")
        return name == "floor" ? std::floor(x[0]) : std::ceil(x[0]);
    if (name == "mix")
        return x[0] + (x[1] - x[0]) * x[2];
    if (name == "sqrt" && x[0] >= 0)
        return std::sqrt(x[0]);
    if (name == "pow" && x[0] > 0)
        return std::pow(x[0], x[1]);
    if (name == "radians")
        return x[0] * std::numbers::pi / 180;
    return std::nullopt;
}

std::optional<double> componentValue(const Node& node, std::span<const Constant> operands, std::size_t at) {
    const auto of = [&](std::size_t child) { return child < operands.size() ? operands[child][at] : 0; };
    switch (node.kind) {
    case Node::Literal: return node.type.base == Type::Bool ? (node.text == "true" ? 1 : 0) : literalValue(node.text);
    case Node::Unary: return applyUnary(node.text, of(0), node.type.base);
    case Node::Binary:
        if (node.type.base == Type::Bool && !node[0].type.isScalar())
            return std::nullopt;
        return applyOperator(node.text, of(0), of(1), std::max(node[0].type.base, node[1].type.base));
    case Node::Choice: return operands[0][0] != 0 ? of(1) : of(2);
    case Node::Call: return node.symbol ? std::nullopt : applyFunction(node.text, {of(0), of(1), of(2)});
    case Node::Field:
        if (const std::size_t picked = componentOf(node.text[at]); picked != npos)
            return operands[0][picked];
        return std::nullopt;
    case Node::Construct:
        for (std::size_t part = 0; part < operands.size(); ++part) {
            if (at < node[part].type.rows || operands.size() == 1)
                return operands[part][at];
            at -= node[part].type.rows;
        }
        return std::nullopt;
    default: return std::nullopt;
    }
}

} // namespace

Type::Base literalBase(std::string_view number) {
    const std::string text = lower(number);
    if (text.starts_with("0x") || text.find_first_of(".ef") == npos)
        return text.ends_with('u') ? Type::Uint : Type::Int;
    return text.ends_with("lf") ? Type::Double : Type::Float;
}

double literalValue(std::string_view number) {
    const std::string text(number);
    const Type::Base base = literalBase(number);
    return asBase(base >= Type::Float ? std::strtod(text.c_str(), nullptr)
                                      : static_cast<double>(std::strtoull(text.c_str(), nullptr, 0)),
                  base);
}

double applyUnary(std::string_view op, double a, Type::Base base) {
    if (op == "-")
        return asBase(-a, base);
    if (op == "!")
        return asBase(a == 0 ? 1 : 0, base);
    return asBase(op == "~" ? -a - 1 : a, base);
}

std::optional<double> applyOperator(std::string_view op, double a, double b, Type::Base base) {
    const bool whole = base == Type::Int || base == Type::Uint;
    for (const auto& [name, truth] : {std::pair<std::string_view, bool>("<", a < b),
                                      {">", a > b},
                                      {"<=", a <= b},
                                      {">=", a >= b},
                                      {"==", a == b},
                                      {"!=", a != b},
                                      {"&&", a != 0 && b != 0},
                                      {"||", a != 0 || b != 0},
                                      {"^^", (a != 0) != (b != 0)}})
        if (op == name)
            return truth ? 1 : 0;
    if (op == "+" || op == "-")
        return asBase(op == "+" ? a + b : a - b, base);
    if (op == "*")
        return asBase(whole ? bitsOf(a) * bitsOf(b) : a * b, base);
    if (op == "/" && b != 0)
        return asBase(a / b, base);
    if (!whole)
        return std::nullopt;
    if (op == "%" && b > 0 && a >= 0)
        return std::fmod(a, b);
    if ((op == "<<" || op == ">>") && b >= 0 && b < 32)
        return asBase(std::floor(std::ldexp(a, static_cast<int>(op == "<<" ? b : -b))), base);
    if (op == "&")
        return asBase(bitsOf(a) & bitsOf(b), base);
    if (op == "|")
        return asBase(bitsOf(a) | bitsOf(b), base);
    if (op == "^")
        return asBase(bitsOf(a) ^ bitsOf(b), base);
    return std::nullopt;
}

bool isConstantExpression(const Node& node) {
    const bool ofConstants = allOf(node.children, [](const Node* child) { return child->folded; });
    switch (node.kind) {
    case Node::Literal:
    case Node::Length: return true;
    case Node::Name: {
        const Node* source =
            node.symbol && node.symbol->storage == Symbol::Const ? node.symbol->initialiser() : nullptr;
        return source && source->folded;
    }
    case Node::Call: return ofConstants && !node.symbol && !node.children.empty();
    case Node::Assign:
    case Node::Step: return false;
    default: return ofConstants && !node.is(Node::Binary, ",");
    }
}

std::optional<Constant> resultOf(const Node& node, std::span<const Constant> operands) {
    Constant value{};
    for (std::size_t at = 0; at < value.size(); ++at) {
        const std::optional<double> part = at < node.type.rows ? componentValue(node, operands, at) : value[0];
        if (!part || !std::isfinite(*part))
            return std::nullopt;
        value[at] = asBase(*part, node.type.base);
    }
    return value;
}

void fold(Node& node, Unit& unit, Folding folding) {
    if (!node.type.isPlain() || node.illTyped)
        return;
    Constant value{};
    if (node.kind == Node::Name) {
        const Node* source = node.symbol ? node.symbol->initialiser() : nullptr;
        if (!source || !source->value || node.symbol->storage > Symbol::Const ||
            (node.symbol->storage != Symbol::Const && (folding == Folding::ConstOnly || node.symbol->written)))
            return;
        value = *source->value;
    } else if (node.kind == Node::Length && node[0].type.length > 0) {
        value.fill(node[0].type.length);
    } else {
        if (!allOf(node.children, [](const Node* child) { return child->value; }))
            return;
        std::vector<Constant> operands;
        operands.reserve(node.children.size());
        for (const Node* child : node.children)
            operands.push_back(*child->value);
        const std::optional<Constant> result = resultOf(node, operands);
        if (!result)
            return;
        value = *result;
    }
    node.value = &unit.constants.emplace_back(value);
}

} // namespace vpfx::glsl
