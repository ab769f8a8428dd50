#include "core/glsl/typing.hpp"
#include "rules/support/shaders.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

/// The largest size that a whole number can have, where the text says so.
std::optional<double> largestOf(const glsl::Node& node) {
    if (node.value)
        return uniformValue(node) ? std::optional(std::abs((*node.value)[0])) : std::nullopt;
    if (node.is(glsl::Node::Binary, "%") && uniformValue(node[1]))
        return std::abs((*node[1].value)[0]) - 1;
    const glsl::Node* start = node.kind == glsl::Node::Name && node.symbol ? node.symbol->initialiser() : nullptr;
    const glsl::Node* loop = start ? node.symbol->node->parent->parent : nullptr;
    if (!loop || loop->kind != glsl::Node::Loop || !uniformValue(*start) || !(*loop)[3].holds(node))
        return std::nullopt;
    const glsl::Node& test = (*loop)[1];
    const bool rises = allOf(node.symbol->uses, [&](const glsl::Node* use) {
        return accessOf(*use) == glsl::Access::Read ||
               (use->parent == loop->children[2] && (use->parent->text == "++" || use->parent->text == "+="));
    });
    if (!rises || (!test.is(glsl::Node::Binary, "<") && !test.is(glsl::Node::Binary, "<=")) ||
        test[0].symbol != node.symbol || !uniformValue(test[1]))
        return std::nullopt;
    return std::max(std::abs((*start->value)[0]), (*test[1].value)[0] - (test.text == "<" ? 1 : 0));
}

bool becomesFloat(const glsl::Node& node) {
    const glsl::Node& user = *node.parent;
    if (user.is(glsl::Node::Unary, "-"))
        return becomesFloat(user);
    return wantedType(node).base == glsl::Type::Float ||
           (user.kind == glsl::Node::Construct && user.type.base == glsl::Type::Float);
}

void checkWholeDivision(const Facts& facts, Sink& out) {
    eachNode(facts, out, {glsl::Node::Binary}, [&](const Shader& shader, const glsl::Node& node) {
        if (node.text != "/" || !node.type.isWhole() || !node.parent)
            return;
        const double divisor = std::abs(uniformValue(node[1]).value_or(0));
        const std::optional<double> largest = largestOf(node[0]);
        const bool isZero = largest && *largest > 0 && *largest < divisor;
        const glsl::Node* whole = &node;
        while (isZero && whole->parent->is(glsl::Node::Binary, "*") && whole->parent->type.isWhole())
            whole = whole->parent;
        if (!(isZero || (largest && node[0].value && divisor > 0 && std::fmod(*largest, divisor) != 0)) ||
            !becomesFloat(*whole) || !canRun(node))
            return;
        const auto asFloat = [&](const glsl::Node& part) {
            const std::string text = shader.unit->spell(part);
            return allOf(text, isDigit) && !text.starts_with('0')
                       ? text + ".0"
                       : fmt::format("{}({})", glsl::Type{glsl::Type::Float, part.type.rows}.name(), text);
        };
        Finding& finding =
            out.add(shader.originOf(node), "{} divides whole numbers, so it is {}", quote(shader.unit->spell(node)),
                    isZero ? "always 0" : fmt::format("{:g}, with no fraction", node.value ? (*node.value)[0] : 0));
        const std::string mended = asFloat(node[0]) + " / " + asFloat(node[1]);
        finding.foldAtPlace().help("write {}", quote(mended));
        for (const glsl::Node* user = node.parent; user && user->isExpression(); user = user->parent)
            finding.replaces(Code::U103, PlaceStart(shader.originOf(*user).place))
                .replaces(Code::U104, PlaceStart(shader.originOf(*user).place));
        const std::optional<Edit> left = replaced(shader, node[0], asFloat(node[0]));
        const std::optional<Edit> right = replaced(shader, node[1], asFloat(node[1]));
        if (left && right)
            finding.fix("divide as floats", {*left, *right}, Safety::Unsafe);
    });
}

} // namespace

Rule wholeDivision() {
    return {.code = "S121",
            .name = "whole-division",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A quotient of whole numbers loses its fraction before it becomes a float.",
            .inGame = "the effect is missing, or weaker than meant",
            .explanation = "`1 / 2` is 0 in GLSL, even where a float is wanted. It is reported where the quotient is "
                           "always 0, or is of two constants that leave a remainder.",
            .example = onePass({tintFile, "9.0 / 10.0", "9 / 10"}, {{tintFile, "warmth = 0.9", "warmth = 9.0 / 10.0"}}),
            .check = checkWholeDivision,
            .needsOnlyText = true};
}

} // namespace vpfx::rules
