#include "core/glsl/inference.hpp"
#include "rules/support/spelled_calls.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

using Operands = std::vector<double>;

constexpr std::string_view traceIt =
    "find the division by zero or the overflow with `trace`, and bound it with `max` or `min`";

/// A whole exponent has a result for a negative base in ordinary maths, and the help keeps that.
void adviseOnPower(Finding& finding, const Shader& shader, const glsl::Node& call, const Operands& operands) {
    const std::string x = briefly(shader, call[0]);
    const std::string y = briefly(shader, call[1], "y");
    const std::optional<double> fixed = uniformValue(call[1]);
    const double exponent = operands.size() == 2 ? operands[1] : fixed.value_or(0.5);
    const bool isOfNegative = operands.size() == 2 && operands[0] < 0;
    if (!isOfNegative || exponent != std::trunc(exponent)) {
        const bool zeroIsFine = fixed && exponent > 0;
        finding.help("keep the base {} zero: write `pow(max({}, {}), {})`", zeroIsFine ? "from going below" : "above",
                     x, zeroIsFine ? "0.0" : "1e-6", y);
        return;
    }
    const std::string size =
        fmt::format(fmt::runtime(exponent > 0 ? "pow(abs({}), {})" : "pow(max(abs({}), 1e-6), {})"), x, y);
    finding.help("`pow` needs a base of 0 or more, even for a whole power: write `{}`",
                 std::fmod(exponent, 2) == 0 ? size : fmt::format("(sign({}) * {})", x, size));
    if (exponent == 2)
        finding.inGame(
            "many GPUs square it as you hoped, so it may look right on this machine; others give NaN, which is "
            "drawn black");
}

/// A function of one number, and how to keep that number where the function has a result.
struct Guard {
    std::string_view function;
    std::string_view range;
    std::string_view bounded;
};
constexpr auto guards =
    std::to_array<Guard>({{"sqrt", "from going below zero", "max({}, 0.0)"},
                          {"inversesqrt", "above zero", "max({}, 1e-6)"},
                          {"log", "above zero", "max({}, 1e-6)"},
                          {"log2", "above zero", "max({}, 1e-6)"},
                          {"asin", "within -1 to 1", "clamp({}, -1.0, 1.0)"},
                          {"acos", "within -1 to 1", "clamp({}, -1.0, 1.0)"},
                          {"atanh", "short of -1 and 1", "clamp({}, -0.999999, 0.999999)"},
                          {"acosh", "from going below 1", "max({}, 1.0)"},
                          {"tanh", "within -10 to 10, beyond which the result is the same", "clamp({}, -10.0, 10.0)"}});

/// What it says to write stands in place of the whole operation.
void adviseOnDomain(Finding& finding, const Culprit& culprit, const Operands& operands) {
    const auto& [shader, node] = culprit;
    const bool dividesByZero = operands.size() == 2 && operands[1] == 0 && node.children.size() == 2;
    if (const Guard* guard = findIf(guards, [&](const Guard& one) { return culprit.node.calls(one.function); }))
        finding.help("keep it {}: write `{}({})`", guard->range, guard->function,
                     fmt::format(fmt::runtime(guard->bounded), briefly(shader, node[0])));
    else if (node.calls("pow"))
        adviseOnPower(finding, shader, node, operands);
    else if (node.calls("normalize"))
        finding.help(
            "a vector of length 0 has no direction: test for it first, or write `({} / max(length({}), 1e-9))`",
            asOperand(shader, node[0], "v"), briefly(shader, node[0], "v"));
    else if (node.calls("atan") && node.children.size() == 2)
        finding.help("the centre has no angle, so add a little to one side: write `atan({}, {} + 1e-9)`",
                     briefly(shader, node[0], "y"), asOperand(shader, node[1]));
    else if (dividesByZero && node.calls("mod"))
        finding.help("keep the divisor away from zero: write `mod({}, {} + 1e-9)`", briefly(shader, node[0]),
                     asOperand(shader, node[1], "y"));
    else if (dividesByZero && culprit.name() == "/")
        finding.help("keep the divisor away from zero: write `{} {} ({} + 1e-9)`", asOperand(shader, node[0]),
                     node.text, asOperand(shader, node[1], "y"));
    else
        finding.help("{}", traceIt);
}

/// `abs` changes no square, so it can go wherever every use of this text is one.
void offerSquareOfAbs(Finding& finding, const Culprit& culprit, SpelledCalls& powers) {
    const auto isSquare = [](const Culprit& use) {
        return use.node.calls("pow") && use.node.children.size() == 2 && uniformValue(use.node[1]) == 2 &&
               use.node[0].type.base == glsl::Type::Float;
    };
    const SpelledCall* call = isSquare(culprit) ? powers.of(culprit) : nullptr;
    if (call && allOf(call->uses, isSquare) && !culprit.node[0].calls("abs"))
        finding.fix("take `abs` of the base", {{call->arguments[0], fmt::format("abs({})", call->arguments[0].text())}},
                    call->hasUnreadUses ? Safety::Unsafe : Safety::Safe);
}

/// Beyond 10 a float's `tanh` is exactly 1.
void offerClampedTanh(Finding& finding, const Culprit& culprit, SpelledCalls& tangents) {
    const auto isTanh = [](const Culprit& use) { return use.node.calls("tanh"); };
    const SpelledCall* call = isTanh(culprit) ? tangents.of(culprit) : nullptr;
    if (call && allOf(call->uses, isTanh))
        finding.fix("clamp what `tanh` is given",
                    {{call->arguments[0], fmt::format("clamp({}, -10.0, 10.0)", call->arguments[0].text())}});
}

/// The values that lead to a dot product which rounding can take past 1.
enum class Geometry { Direction, Cosine, OneMinusCosine };
using Geometries = glsl::Inference<Geometry>;

std::optional<Geometry> geometryOf(const glsl::Node& node, Geometries& known) {
    using enum Geometry;
    const auto when = [](bool holds, Geometry result) { return holds ? std::optional(result) : std::nullopt; };
    if (node.calls("normalize"))
        return Direction;
    if (node.calls("reflect") || node.calls("dot"))
        return when(known.ofAll(node.children) == Direction, node.calls("dot") ? Cosine : Direction);
    if (node.is(glsl::Node::Unary, "-"))
        return known.of(node[0]) == OneMinusCosine ? std::nullopt : known.of(node[0]);
    if (node.calls("abs"))
        return when(known.of(node[0]) == Cosine, Cosine);
    if (node.calls("max") && (node[0].value || node[1].value))
        return when(known.of(node[node[0].value ? 1 : 0]) == Cosine, Cosine);
    if (node.is(glsl::Node::Binary, "*") && node[0].kind == glsl::Node::Name && node[0].symbol == node[1].symbol)
        return when(known.of(node[0]) == Cosine, Cosine);
    if (node.is(glsl::Node::Binary, "-") && uniformValue(node[0]) == 1)
        return when(known.of(node[1]) == Cosine, OneMinusCosine);
    return std::nullopt;
}

void checkRounding(const Facts& facts, Sink& out, ValueFindings& findings) {
    std::map<const Shader*, Geometries> geometriesIn;
    eachNode(facts, out, {glsl::Node::Call}, [&](const Shader& shader, const glsl::Node& node) {
        const bool takesCosine = node.calls("acos") || node.calls("asin");
        if ((!takesCosine && !node.calls("pow") && !node.calls("sqrt") && !node.calls("inversesqrt")) || !canRun(node))
            return;
        Geometries& known = geometriesIn.try_emplace(&shader, out.flowOf(shader), geometryOf).first->second;
        if (known.of(node[0]) != (takesCosine ? Geometry::Cosine : Geometry::OneMinusCosine))
            return;
        const Culprit culprit{shader, node};
        Finding* finding = findings.add(
            culprit,
            fmt::format("rounding can take this dot product past 1, where {} has no defined result", quote(node.text)));
        if (finding)
            adviseOnDomain(
                finding->severity(Severity::Note).inGame("a black speck can flash where the two directions meet"),
                culprit, {});
    });
}

void checkOutsideDomain(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    SpelledCalls powers(facts, out, "pow");
    SpelledCalls tangents(facts, out, "tanh");
    const auto advise = [&](Finding& finding, const Culprit& culprit, const Operands& operands) {
        adviseOnDomain(finding, culprit, operands);
        offerSquareOfAbs(finding, culprit, powers);
        offerClampedTanh(finding, culprit, tangents);
    };
    eachNode(facts, out, {glsl::Node::Call, glsl::Node::Binary}, [&](const Shader& shader, const glsl::Node& node) {
        const Culprit culprit{shader, node};
        if (const Operands operands = constantsOutsideDomain(node);
            !operands.empty() && matters(out.flowOf(shader), node))
            if (Finding* finding = findings.add(culprit, describe(Fault::Domain, culprit, operands)))
                advise(*finding, culprit, operands);
    });
    findings.addSightings(
        {Fault::Domain, Fault::NotANumber, Fault::Infinite, Fault::BadConstant},
        [&](Finding& finding, const Culprit& culprit, const Sighting& sighting) {
            if (sighting.fault == Fault::Infinite)
                finding.inGame(
                    "most GPUs store it as full brightness, so it may look right on this machine, but none has to");
            if (anyOf(sighting.operands, [](double operand) { return std::isinf(operand); }) &&
                !culprit.node.calls("tanh"))
                finding.help("{}", traceIt);
            advise(finding, culprit, sighting.fault == Fault::BadConstant ? Operands() : sighting.operands);
        });
    if (facts.exploration)
        checkRounding(facts, out, findings);
}

} // namespace

Rule outsideDomain() {
    return {.code = "U103",
            .name = "outside-domain",
            .severity = Severity::Warning,
            .summary = "Maths outside its domain, such as the root of a negative number.",
            .inGame = mayLookRight,
            .explanation =
                "`pow` of a negative base, roots and logarithms of negative numbers, `asin` and `acos` past 1, "
                "`normalize` of a zero vector, 0/0 and infinity minus infinity have no defined result, and `tanh` "
                "beyond 44 either way is NaN on some GPUs. `max`, `clamp` or a product with zero afterwards does not "
                "mend that. The text alone shows it in constants, and "
                "`--deep` wherever it reaches the screen or decides a branch. It is a note at a lone pixel, where only "
                "rounding causes it, and for an infinity that is stored along a thin line.",
            .example = onePass({tintFile, "pow(abs(uv.x - 0.5), 1.5)", "pow(uv.x - 0.5, 1.5)"},
                               {{tintFile, "warmth = 0.9", "warmth = 1.0 - pow(abs(uv.x - 0.5), 1.5)"}}),
            .check = checkOutsideDomain};
}

} // namespace vpfx::rules
