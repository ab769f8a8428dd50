#include "core/glsl/counted_loop.hpp"

#include "core/glsl/constants.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::glsl {

namespace {

/// The same comparison with its sides swapped; empty for any other operator.
std::string_view mirrored(std::string_view comparison) {
    constexpr auto pairs = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"<", ">"}, {">", "<"}, {"<=", ">="}, {">=", "<="}, {"!=", "!="}, {"==", "=="}});
    const auto* pair = findIf(pairs, [&](const auto& one) { return one.first == comparison; });
    return pair ? pair->second : "";
}

/// Whether it runs in the loop's turns, and not before them.
bool isInTurnsOf(const Node& loop, const Node& node) {
    return loop.holds(node) && (loop[0].kind == Node::Empty || !loop[0].holds(node));
}

/// What a statement adds to the variable that it sets; nothing unless that is a constant.
std::optional<double> amountAddedBy(const Node& change, const Node& target) {
    if (change.kind == Node::Step)
        return change.text == "++" ? 1 : -1;
    if (change.kind != Node::Assign || &change[0] != &target)
        return std::nullopt;
    const Node* operation = &change;
    if (change.text == "=") {
        operation = &change[1];
        if (operation->kind != Node::Binary || !(*operation)[0].is(Node::Name, target.text))
            return std::nullopt;
    }
    const std::optional<double> operand = uniformValue((*operation)[1]);
    const std::string_view sign = operation->text.substr(0, 1);
    if (operand && (sign == "+" || sign == "-"))
        return sign == "+" ? *operand : -*operand;
    return sign == "*" && operand == 1 ? std::optional(0.0) : std::nullopt;
}

/// What the counter is when the loop is first reached.
std::optional<double> startOf(Dataflow& flow, const Node& loop, const Node& counter) {
    const Symbol& variable = *counter.symbol;
    const Node* value = variable.initialiser();
    const auto isSetOutside = [&](const Node* use) {
        return accessOf(*use) != Access::Read && !isInTurnsOf(loop, *use);
    };
    if (anyOf(variable.uses, isSetOutside)) {
        if (variable.global || loop.text == "do") // a call, or the first turn, may have changed it
            return std::nullopt;
        value = nullptr;
        for (const Dataflow::ReachingDefinition& reach : flow.reaching(counter)) {
            const Definition& definition = *reach.definition;
            if (isInTurnsOf(loop, *definition.node))
                continue;
            if (value || definition.kind != Definition::Value)
                return std::nullopt;
            value = definition.node->children.back();
        }
    }
    return value ? uniformValue(*value) : std::nullopt;
}

/// Adds as a GPU does, until the counter has met or passed the bound. A loop that is too long for that is not proven.
bool floatStepsOver(const CountedLoop& loop, StepBudget& steps) {
    constexpr double mostTurnsFollowed = 100'000;
    const auto amount = static_cast<float>(loop.changes.front().amount);
    const auto bound = static_cast<float>(loop.bound);
    if ((loop.bound - loop.start) / amount > mostTurnsFollowed)
        return false;
    auto counter = static_cast<float>(loop.start);
    while ((amount > 0 ? counter < bound : counter > bound) && counter + amount != counter) {
        steps.spend();
        counter += amount;
    }
    return counter != bound;
}

/// However often it wraps round, it keeps its remainder by the largest power of two in its step.
bool wholeStepsOver(const CountedLoop& loop) {
    const auto amount = static_cast<std::int64_t>(loop.changes.front().amount);
    return static_cast<std::int64_t>(loop.bound - loop.start) % (amount & -amount) != 0;
}

} // namespace

bool CountedLoop::isEntered() const {
    return applyOperator(comparison, start, bound, Type::Float) == 1;
}

CountedLoop::Outcome CountedLoop::outcome(StepBudget& steps) const {
    if (!isEntered() || changesOtherwise)
        return Outcome::MayEnd;
    if (allOf(changes, [](const Change& change) { return change.amount == 0; }))
        return Outcome::StandsStill;
    if (comparison == "==")
        return Outcome::MayEnd;
    const bool isFloat = counter->type.base == Type::Float;
    const bool mustRise = comparison == "!=" ? start < bound : comparison.starts_with('<');
    if (isFloat && allOf(changes, [&](const Change& one) { return mustRise ? one.amount <= 0 : one.amount >= 0; }))
        return Outcome::MovesAway;
    if (comparison == "!=" && changes.size() == 1 && (isFloat ? floatStepsOver(*this, steps) : wholeStepsOver(*this)))
        return Outcome::StepsOver;
    return Outcome::MayEnd;
}

std::optional<CountedLoop> asCountedLoop(Dataflow& flow, const Node& loop) {
    const Node& condition = loop[1];
    if (condition.kind != Node::Binary || mirrored(condition.text).empty())
        return std::nullopt;
    const bool isOnLeft = condition[0].kind == Node::Name && condition[1].value;
    const Node& counter = condition[isOnLeft ? 0 : 1];
    const std::optional<double> bound = uniformValue(condition[isOnLeft ? 1 : 0]);
    const Type::Base base = counter.type.base;
    const bool isNumber = counter.type.isScalar() && (base == Type::Int || base == Type::Uint || base == Type::Float);
    // A whole counter that is compared as another type is not followed.
    const bool isComparedAsItIs = base == Type::Float || condition[0].type == condition[1].type;
    if (!bound || counter.kind != Node::Name || !counter.symbol || counter.symbol->storage != Symbol::Plain ||
        !isNumber || !isComparedAsItIs)
        return std::nullopt;
    flow.steps.spend(counter.symbol->uses.size());
    const std::optional<double> start = startOf(flow, loop, counter);
    if (!start)
        return std::nullopt;

    CountedLoop counted{&counter, isOnLeft ? condition.text : mirrored(condition.text), *start, *bound};
    for (const Node* use : counter.symbol->uses) {
        if (accessOf(*use) == Access::Read || !isInTurnsOf(loop, *use))
            continue;
        if (const std::optional<double> amount = amountAddedBy(*use->parent, *use))
            counted.changes.push_back({use->parent, *amount});
        else
            counted.changesOtherwise = true;
    }
    return counted;
}

} // namespace vpfx::glsl
