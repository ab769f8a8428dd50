#include "core/glsl/typing.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

namespace {

bool isKnown(const Node* node) {
    return node->type.base != Type::Unknown;
}

std::optional<Type> arithmeticType(std::string_view op, const Type& a, const Type& b) {
    if (a.base < Type::Int || b.base < Type::Int || a.length != 0 || b.length != 0)
        return std::nullopt;
    const Type::Base base = op == "<<" || op == ">>" ? a.base : std::max(a.base, b.base);
    if (!contains("+-*/", op) && std::max(a.base, b.base) >= Type::Float)
        return std::nullopt;
    if (a.isScalar() || b.isScalar())
        return Type{base, std::max(a.rows, b.rows), std::max(a.columns, b.columns)};
    if (op != "*" || (a.columns == 1 && b.columns == 1))
        return a.rows == b.rows && a.columns == b.columns ? std::optional(Type{base, a.rows, a.columns}) : std::nullopt;
    if (a.columns == 1)
        return a.rows == b.rows ? std::optional(Type{base, b.columns}) : std::nullopt;
    return a.columns == b.rows ? std::optional(Type{base, a.rows, b.columns}) : std::nullopt;
}

std::optional<Type> binaryType(std::string_view op, const Type& a, const Type& b) {
    const bool known = a.base != Type::Unknown && b.base != Type::Unknown;
    const auto truthIf = [&](bool suits) { return suits || !known ? std::optional(Type{Type::Bool}) : std::nullopt; };
    if (op == ",")
        return b;
    if (op == "==" || op == "!=")
        return truthIf(a.convertsTo(b) || b.convertsTo(a));
    if (op == "&&" || op == "||" || op == "^^")
        return truthIf(a == Type{Type::Bool} && b == a);
    if (op == "<" || op == ">" || op == "<=" || op == ">=")
        return truthIf(a.isScalar() && b.isScalar() && std::min(a.base, b.base) > Type::Bool);
    return known ? arithmeticType(op, a, b) : Type{};
}

Type::Base baseOfResult(const StandardFunction& function, Type::Base widestArgument) {
    switch (function.result[0]) {
    case 'N': return widestArgument;
    case 'T': return std::max(widestArgument, Type::Float);
    case 'b': return Type::Bool;
    case 'i': return Type::Int;
    default: return Type::Uint;
    }
}

Type standardResult(const Node& call) {
    const StandardFunction* function = standardFunction(call.text);
    if (!function || call.children.empty())
        return {};
    if (const auto fixed = typeNamed(function->result))
        return *fixed;
    if (!allOf(call.children, isKnown))
        return {};
    if (call.text == "transpose")
        return {Type::Float, call[0].type.columns, call[0].type.rows};
    if (call.text == "outerProduct")
        return {Type::Float, call[0].type.rows, call.children.back()->type.rows};
    Type widest{Type::Int};
    for (const Node* argument : call.children)
        widest = {std::max(widest.base, argument->type.base), std::max(widest.rows, argument->type.rows),
                  std::max(widest.columns, argument->type.columns)};
    widest.base = baseOfResult(*function, widest.base);
    return widest;
}

std::optional<Type> fieldType(Node& node) {
    const Type& whole = node[0].type;
    if (whole.record) {
        const auto* member = findIf(whole.record->members, [&](const Symbol* one) { return one->name == node.text; });
        node.symbol = member ? *member : nullptr;
        return member ? std::optional(node.symbol->type) : std::nullopt;
    }
    if (whole.isPlain() && node.text.size() <= 4 &&
        allOf(node.text, [&](char c) { return componentOf(c) < whole.rows; }))
        return Type{whole.base, static_cast<std::uint8_t>(node.text.size())};
    return whole.base == Type::Unknown ? std::optional(Type{}) : std::nullopt;
}

std::optional<Type> typeOf(Node& node) {
    switch (node.kind) {
    case Node::Name: return node.symbol ? node.symbol->type : Type{};
    case Node::Call: return node.symbol ? node.symbol->type : standardResult(node);
    case Node::Field: return fieldType(node);
    case Node::Length: return Type{Type::Int};
    case Node::Index: {
        Type element = node[0].type;
        if (element.length != 0)
            element.length = 0;
        else
            (element.columns > 1 ? element.columns : element.rows) = 1;
        return element;
    }
    case Node::Unary:
    case Node::Step: return node[0].type;
    case Node::Binary: return binaryType(node.text, node[0].type, node[1].type);
    case Node::Assign: {
        const auto value = node.text == "="
                               ? node[1].type
                               : binaryType(node.text.substr(0, node.text.size() - 1), node[0].type, node[1].type);
        return value && value->convertsTo(node[0].type) ? std::optional(node[0].type) : std::nullopt;
    }
    case Node::Choice: return node[1].type.convertsTo(node[2].type) ? node[2].type : node[1].type;
    default: return node.type;
    }
}

} // namespace

void assignType(Node& node) {
    const std::optional<Type> type = typeOf(node);
    node.type = type.value_or(Type{});
    node.illTyped = !type;
}

const Symbol* chooseOverload(const std::vector<const Symbol*>& functions, const std::vector<const Node*>& arguments) {
    const Symbol* best = nullptr;
    std::size_t fewest = npos;
    for (const Symbol* function : functions) {
        std::size_t conversions = function->members.size() == arguments.size() ? 0 : npos;
        for (std::size_t at = 0; at < arguments.size() && conversions != npos; ++at) {
            const Type& wanted = function->members[at]->type;
            if (arguments[at]->type != wanted)
                conversions = arguments[at]->type.convertsTo(wanted) ? conversions + 1 : npos;
        }
        if (conversions < fewest) {
            fewest = conversions;
            best = function;
        }
    }
    return best;
}

Type wantedType(const Node& expression) {
    const Node* user = expression.parent;
    if (!user)
        return expression.type;
    const std::size_t position = positionOf(expression);
    switch (user->kind) {
    case Node::Variable: return user->symbol->type;
    case Node::Assign:
    case Node::Construct: return user->type;
    case Node::Choice: return position == 0 ? expression.type : user->type;
    case Node::Unary: return wantedType(*user);
    case Node::Binary:
        return user->text == "," ? expression.type : Type{std::max((*user)[0].type.base, (*user)[1].type.base)};
    case Node::Jump: return functionOf(*user) ? functionOf(*user)->type : expression.type;
    case Node::Call:
        if (user->symbol)
            return position < user->symbol->members.size() ? user->symbol->members[position]->type : expression.type;
        return user->text.starts_with("tex") || user->text.ends_with("BitsToFloat") ? expression.type : user->type;
    default: return expression.type;
    }
}

} // namespace vpfx::glsl
