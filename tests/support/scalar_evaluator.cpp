#include "tests/support/scalar_evaluator.hpp"

#include "core/text/strings.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace vpfx::test {

namespace {

using Numbers = ScalarEvaluator::Value;

std::size_t numbersIn(const glsl::Type& type) {
    std::size_t count = type.record ? 0 : std::size_t{type.rows} * type.columns;
    for (std::size_t at = 0; type.record && at < type.record->members.size(); ++at)
        count += numbersIn(type.record->members[at]->type);
    return count * static_cast<std::size_t>(std::max(type.length, 1));
}

/// A scalar stands for a vector of it.
double componentAt(const Numbers& value, std::size_t at) {
    return value.at(value.size() == 1 ? 0 : at);
}

double wrapped(std::int64_t whole, glsl::Type::Base base) {
    const auto bits = static_cast<std::uint32_t>(whole);
    return base == glsl::Type::Uint ? static_cast<double>(bits) : static_cast<double>(static_cast<std::int32_t>(bits));
}

std::int64_t wholeOperation(std::string_view sign, std::int64_t a, std::int64_t b) {
    switch (sign[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    case '%': return a % b;
    case '&': return a & b;
    case '^': return a ^ b;
    case '>': return a >> b;
    default: throw std::logic_error("no whole operator " + std::string(sign));
    }
}

double floatOperation(std::string_view sign, double a, double b) {
    switch (sign[0]) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    default: throw std::logic_error("no operator " + std::string(sign));
    }
}

Numbers combined(std::string_view sign, const Numbers& a, const Numbers& b, glsl::Type::Base base) {
    Numbers result(std::max(a.size(), b.size()));
    for (std::size_t at = 0; at < result.size(); ++at) {
        const double x = componentAt(a, at);
        const double y = componentAt(b, at);
        result[at] =
            base == glsl::Type::Float
                ? floatOperation(sign, x, y)
                : wrapped(wholeOperation(sign, static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)), base);
    }
    return result;
}

/// Of a vector and a square matrix, either way round.
Numbers matrixProduct(const Numbers& a, const Numbers& b) {
    const std::size_t side = std::min(a.size(), b.size());
    Numbers result(side);
    for (std::size_t at = 0; at < side; ++at)
        for (std::size_t term = 0; term < side; ++term)
            result[at] += a.size() > side ? a[term * side + at] * b[term] : a[term] * b[at * side + term];
    return result;
}

double componentFunction(std::string_view name, double x, double y, double t) {
    if (name == "sin")
        return std::sin(x);
    if (name == "cos")
        return std::cos(x);
    if (name == "abs")
        return std::abs(x);
    if (name == "min")
        return std::min(x, y);
    if (name == "max")
        return std::max(x, y);
    if (name == "mix")
        return x + (y - x) * t;
    throw std::logic_error("no function " + std::string(name));
}

Numbers standardFunction(std::string_view name, const std::vector<Numbers>& arguments) {
    const Numbers& a = arguments.front();
    const Numbers& b = arguments[std::min<std::size_t>(1, arguments.size() - 1)];
    if (name == "dot" || name == "length") {
        const double sum = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
        return {name == "dot" ? sum : std::sqrt(sum)};
    }
    if (name == "cross")
        return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    Numbers result(a.size());
    for (std::size_t at = 0; at < a.size(); ++at)
        result[at] = componentFunction(name, a[at], componentAt(b, at), componentAt(arguments.back(), at));
    return result;
}

} // namespace

Numbers ScalarEvaluator::call(const glsl::Symbol& function, const std::vector<Value>& arguments) {
    for (std::size_t at = 0; at < arguments.size(); ++at)
        variables_[function.members[at]] = arguments[at];
    run(*function.body());
    return result_;
}

ScalarEvaluator::Ending ScalarEvaluator::run(const glsl::Node& statement) {
    switch (statement.kind) {
    case glsl::Node::Empty:
    case glsl::Node::Case: break;
    case glsl::Node::Block:
    case glsl::Node::Declaration:
        for (const glsl::Node* part : statement.children)
            if (const Ending ending = run(*part); ending != Ending::Normal)
                return ending;
        break;
    case glsl::Node::Variable:
        variables_[statement.symbol] =
            statement.children.empty() ? Value(numbersIn(statement.symbol->type)) : valueOf(statement[0]);
        break;
    case glsl::Node::If:
        if (valueOf(statement[0])[0] != 0)
            return run(statement[1]);
        return statement.children.size() > 2 ? run(statement[2]) : Ending::Normal;
    case glsl::Node::Loop: return runLoop(statement);
    case glsl::Node::Switch: return runSwitch(statement);
    case glsl::Node::Jump:
        if (statement.text != "return")
            return statement.text == "break" ? Ending::Break : Ending::Continue;
        result_ = valueOf(statement[0]);
        return Ending::Return;
    default: valueOf(statement);
    }
    return Ending::Normal;
}

ScalarEvaluator::Ending ScalarEvaluator::runLoop(const glsl::Node& loop) {
    run(loop[0]);
    for (bool skipsTest = loop.text == "do"; skipsTest || valueOf(loop[1])[0] != 0; skipsTest = false) {
        const Ending ending = run(loop[3]);
        if (ending == Ending::Return)
            return ending;
        if (ending == Ending::Break)
            break;
        run(loop[2]);
    }
    return Ending::Normal;
}

ScalarEvaluator::Ending ScalarEvaluator::runSwitch(const glsl::Node& choice) {
    const Value chosen = valueOf(choice[0]);
    const std::vector<const glsl::Node*>& body = choice[1].children;
    auto next = std::ranges::find_if(
        body, [&](const glsl::Node* one) { return one->is(glsl::Node::Case, "case") && valueOf((*one)[0]) == chosen; });
    if (next == body.end())
        next = std::ranges::find_if(body, [](const glsl::Node* one) { return one->is(glsl::Node::Case, "default"); });
    for (; next != body.end(); ++next)
        if (const Ending ending = run(**next); ending != Ending::Normal)
            return ending == Ending::Break ? Ending::Normal : ending;
    return Ending::Normal;
}

Numbers ScalarEvaluator::valueOf(const glsl::Node& node) {
    Value value = unrounded(node);
    if (precision_ == Precision::Float && node.type.base == glsl::Type::Float)
        for (double& number : value)
            number = static_cast<float>(number);
    return value;
}

Numbers ScalarEvaluator::unrounded(const glsl::Node& node) {
    Value result;
    std::vector<Value> arguments;
    switch (node.kind) {
    case glsl::Node::Literal: return {std::stod(std::string(node.text))};
    case glsl::Node::Name: return variables_.at(node.symbol);
    case glsl::Node::Choice: return valueOf(node[valueOf(node[0])[0] != 0 ? 1 : 2]);
    case glsl::Node::Binary: return binary(node);
    case glsl::Node::Unary:
        return node.text == "!" ? Value{1 - valueOf(node[0])[0]}
                                : combined(node.text, {0}, valueOf(node[0]), node.type.base);
    case glsl::Node::Assign:
        result = valueOf(node[1]);
        return store(node[0],
                     node.text == "=" ? result : combined(node.text, valueOf(node[0]), result, node.type.base));
    case glsl::Node::Step: {
        const Value before = valueOf(node[0]);
        const Value after = store(node[0], combined(node.text, before, {1}, node.type.base));
        return node.token < node[0].token ? after : before;
    }
    case glsl::Node::Field:
    case glsl::Node::Index: {
        const Value whole = valueOf(node[0]);
        for (const std::size_t at : picked(node))
            result.push_back(whole.at(at));
        return result;
    }
    case glsl::Node::Construct:
        for (const glsl::Node* part : node.children)
            std::ranges::copy(valueOf(*part), std::back_inserter(result));
        return node.type.isWhole() ? Value{wrapped(static_cast<std::int64_t>(result[0]), node.type.base)} : result;
    case glsl::Node::Call:
        if (node.symbol)
            return callWithOutputs(node);
        for (const glsl::Node* argument : node.children)
            arguments.push_back(valueOf(*argument));
        return standardFunction(node.text, arguments);
    default: throw std::logic_error("cannot evaluate " + std::string(node.text));
    }
}

Numbers ScalarEvaluator::callWithOutputs(const glsl::Node& node) {
    std::vector<Value> arguments(node.children.size());
    for (std::size_t at = 0; at < arguments.size(); ++at)
        arguments[at] = valueOf(node[at]);
    Value result = call(*node.symbol, arguments);
    for (std::size_t at = 0; at < arguments.size(); ++at)
        if (const glsl::Symbol* parameter = node.symbol->members[at];
            parameter->storage == glsl::Symbol::Out || parameter->storage == glsl::Symbol::InOut)
            store(node[at], variables_.at(parameter));
    return result;
}

Numbers ScalarEvaluator::binary(const glsl::Node& node) {
    const auto truth = [](bool holds) { return Value{holds ? 1.0 : 0.0}; };
    const Value a = valueOf(node[0]);
    if (node.text == "&&" || node.text == "||")
        return (a[0] != 0) == (node.text == "&&") ? valueOf(node[1]) : a;
    const Value b = valueOf(node[1]);
    if (node.text == "==" || node.text == "^^")
        return truth((a == b) == (node.text == "=="));
    if (node.text == "<" || node.text == ">")
        return truth(node.text == "<" ? a[0] < b[0] : a[0] > b[0]);
    if (node[0].type.columns > 1 || node[1].type.columns > 1)
        return matrixProduct(a, b);
    return combined(node.text, a, b, node.type.base);
}

std::vector<std::size_t> ScalarEvaluator::picked(const glsl::Node& selector) {
    std::vector<std::size_t> places(numbersIn(selector.type));
    std::size_t first = 0;
    if (selector.kind == glsl::Node::Index) {
        first = static_cast<std::size_t>(valueOf(selector[1])[0]) * places.size();
    } else if (selector.symbol) {
        for (auto member = selector.symbol->owner->members.begin(); *member != selector.symbol; ++member)
            first += numbersIn((*member)->type);
    } else {
        std::ranges::transform(selector.text, places.begin(), glsl::componentOf);
        return places;
    }
    std::iota(places.begin(), places.end(), first);
    return places;
}

std::vector<double*> ScalarEvaluator::storageOf(const glsl::Node& target) {
    std::vector<double*> places;
    if (target.kind == glsl::Node::Name) {
        for (double& number : variables_.at(target.symbol))
            places.push_back(&number);
        return places;
    }
    const std::vector<double*> whole = storageOf(target[0]);
    for (const std::size_t at : picked(target))
        places.push_back(whole.at(at));
    return places;
}

Numbers ScalarEvaluator::store(const glsl::Node& target, Value value) {
    const std::vector<double*> places = storageOf(target);
    for (std::size_t at = 0; at < places.size(); ++at)
        *places[at] = value.at(at);
    return value;
}

} // namespace vpfx::test
