#include "core/glsl/inference.hpp"
#include "rules/support/spelled_calls.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

using Operands = std::vector<double>;

constexpr std::string_view traceIt =
    "find the division by zero or the overflow with `trace`, and bound it with `max` or `min`";

/// What to write in place of an operation, so that it has a result for all its operands.
struct Cure {
    std::string advice; ///< For the help.
    std::string title;  ///< Of the fix.
    /// `{0}` and `{1}` are the operands. `{2}` and `{3}` are those again, in brackets if they need them.
    std::string pattern;
    /// Whether it changes no defined value, and gives what most GPUs do for the others.
    bool isExact = false;

    bool operator==(const Cure&) const = default;
};

/// A whole exponent has a result for a negative base in ordinary maths, and the cure keeps that.
Cure cureForPower(const glsl::Node& call, const Operands& operands) {
    const std::optional<double> fixed = uniformValue(call[1]);
    const double exponent = operands.size() == 2 ? operands[1] : fixed.value_or(0.5);
    const bool isOfNegative = operands.size() == 2 && operands[0] < 0;
    if (!isOfNegative || exponent != std::trunc(exponent)) {
        if (fixed && exponent > 0)
            return {"keep the base from going below zero", "keep the base from going below zero",
                    "pow(max({0}, 0.0), {1})"};
        return {"keep the base above zero", "keep the base above zero", "pow(max({0}, 1e-6), {1})"};
    }
    const std::string size = exponent > 0 ? "pow(abs({0}), {1})" : "pow(max(abs({0}), 1e-6), {1})";
    return {"`pow` needs a base of 0 or more, even for a whole power", "take `abs` of the base",
            std::fmod(exponent, 2) == 0 ? size : "(sign({0}) * " + size + ")", fixed == 2};
}

/// A function of one number, and how to keep that number where the function has a result.
struct Guard {
    std::string_view function;
    std::string_view range;
    std::string_view bounded;
};
constexpr auto guards = std::to_array<Guard>({{"sqrt", "from going below zero", "max({0}, 0.0)"},
                                              {"inversesqrt", "above zero", "max({0}, 1e-6)"},
                                              {"log", "above zero", "max({0}, 1e-6)"},
                                              {"log2", "above zero", "max({0}, 1e-6)"},
                                              {"asin", "within -1 to 1", "clamp({0}, -1.0, 1.0)"},
                                              {"acos", "within -1 to 1", "clamp({0}, -1.0, 1.0)"},
                                              {"atanh", "short of -1 and 1", "clamp({0}, -0.999999, 0.999999)"},
                                              {"acosh", "from going below 1", "max({0}, 1.0)"}});

std::optional<Cure> cureFor(const Culprit& culprit, const Operands& operands) {
    const glsl::Node& node = culprit.node;
    const bool hasTwo = node.children.size() == 2;
    const bool dividesByZero = hasTwo && operands.size() == 2 && operands[1] == 0;
    const std::string offZero = "keep the divisor away from zero";
    if (const Guard* guard = findIf(guards, [&](const Guard& one) { return node.calls(one.function); }))
        return Cure{fmt::format("keep it {}", guard->range),
                    fmt::format("keep what `{}` is given {}", guard->function, guard->range),
                    fmt::format("{}({})", guard->function, guard->bounded)};
    if (node.calls("tanh"))
        return Cure{"keep it within -10 to 10, beyond which the result is the same", "clamp what `tanh` is given",
                    "tanh(clamp({0}, -10.0, 10.0))", true};
    if (node.calls("pow") && hasTwo)
        return cureForPower(node, operands);
    if (node.calls("normalize"))
        return Cure{"a vector of length 0 has no direction, so test for it first, or let it stay 0",
                    "let a vector of length 0 stay so", "({2} / max(length({0}), 1e-9))"};
    if (node.calls("atan") && hasTwo)
        return Cure{"the centre has no angle, so add a little to one side", "give the centre an angle",
                    "atan({0}, {3} + 1e-9)"};
    if (dividesByZero && node.calls("mod"))
        return Cure{offZero, offZero, "mod({0}, {3} + 1e-9)"};
    if (dividesByZero && culprit.name() == "/")
        return Cure{offZero, offZero, fmt::format("{{2}} {} ({{3}} + 1e-9)", node.text)};
    return std::nullopt;
}

/// The texts of an operation's operands, as a Cure's pattern takes them.
using Blanks = std::array<std::string, 4>;

std::string filledIn(const Cure& cure, const Blanks& blanks) {
    return fmt::format(fmt::runtime(cure.pattern), blanks[0], blanks[1], blanks[2], blanks[3]);
}

/// For help: as the compiler reads them, and short.
Blanks briefOperands(const Shader& shader, const glsl::Node& node) {
    const glsl::Node& last = *node.children.back();
    return {briefly(shader, node[0]), briefly(shader, last, "y"), asOperand(shader, node[0]),
            asOperand(shader, last, "y")};
}

Blanks spelledOperands(const SpelledCall& call) {
    const std::size_t last = call.arguments.size() - 1;
    return {std::string(call.arguments[0].text()), std::string(call.arguments[last].text()), call.asOperand(0),
            call.asOperand(last)};
}

/// Gives each finding its help and its fix.
class DomainAdviser {
public:
    DomainAdviser(const Facts& facts, Sink& out) : facts_(facts), out_(out) {}

    /// What the help says to write stands in place of the whole operation.
    void advise(Finding& finding, const Culprit& culprit, const Operands& operands) {
        const auto& [shader, node] = culprit;
        const std::optional<Cure> cure = cureFor(culprit, operands);
        const bool isOfInfinity = anyOf(operands, [](double operand) { return std::isinf(operand); });
        if (!cure || (isOfInfinity && !cure->isExact)) {
            finding.help("{}", traceIt);
            return;
        }
        if (node.calls("pow") && operands.size() == 2 && operands[0] < 0 && operands[1] == 2)
            finding.inGame("many GPUs square it as you hoped, so it may look right on this machine; others give NaN, "
                           "which is drawn black");
        const SpelledCall* call = node.kind == glsl::Node::Call ? callsOf(node.text).of(culprit) : nullptr;
        if (const glsl::Macro* macro = call ? macroThatSpells(culprit) : nullptr)
            finding.help("{}: in the macro `{}`, write `{}`", cure->advice, macro->name.text,
                         filledIn(*cure, spelledOperands(*call)));
        finding.help("{}: write `{}`", cure->advice, filledIn(*cure, briefOperands(shader, node)));
        if (call)
            offerForCall(finding, *cure, *call, operands);
        else if (node.kind != glsl::Node::Call)
            offerForDivision(finding, *cure, culprit);
    }

private:
    SpelledCalls& callsOf(std::string_view function) {
        return calls_.try_emplace(function, facts_, out_, function).first->second;
    }

    /// An edit of the text changes every use of it, so the cure must be the right one for each.
    static void offerForCall(Finding& finding, const Cure& cure, const SpelledCall& call, const Operands& operands) {
        const bool repeatsFirst = contains(cure.pattern, "{2}") || contains(cure.pattern, "sign(");
        const auto suits = [&](const Culprit& use) {
            const std::optional<double> exponent = use.node.calls("pow") ? uniformValue(use.node[1]) : std::nullopt;
            const Operands theirs = exponent && !operands.empty() ? Operands{operands[0], *exponent} : operands;
            return cureFor(use, theirs) == cure && !(repeatsFirst && hasEffects(use.node[0]));
        };
        if (allOf(call.uses, suits))
            finding.fix(cure.title, {{call.whole, filledIn(cure, spelledOperands(call))}},
                        cure.isExact && !call.hasUnreadUses ? Safety::Safe : Safety::Unsafe);
    }

    static void offerForDivision(Finding& finding, const Cure& cure, const Culprit& division) {
        const auto& [shader, node] = division;
        const std::optional<Place> divisor = shader.placeOf(shader.unit->spanOf(node[1]));
        if (!divisor)
            return;
        const std::string text =
            fmt::format(fmt::runtime(isLoose(node[1]) ? "(({}) + 1e-9)" : "({} + 1e-9)"), divisor->text());
        finding.fix(cure.title, {{*divisor, text}}, Safety::Unsafe);
    }

    const Facts& facts_;
    Sink& out_;
    std::map<std::string_view, SpelledCalls> calls_; ///< By function.
};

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

void checkRounding(const Facts& facts, Sink& out, ValueFindings& findings, DomainAdviser& adviser) {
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
            adviser.advise(
                finding->severity(Severity::Note).inGame("a black speck can flash where the two directions meet"),
                culprit, {});
    });
}

void checkOutsideDomain(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    DomainAdviser adviser(facts, out);
    eachNode(facts, out, {glsl::Node::Call, glsl::Node::Binary}, [&](const Shader& shader, const glsl::Node& node) {
        const Culprit culprit{shader, node};
        if (const Operands operands = constantsOutsideDomain(node);
            !operands.empty() && matters(out.flowOf(shader), node))
            if (Finding* finding = findings.add(culprit, describe(Fault::Domain, culprit, operands)))
                adviser.advise(*finding, culprit, operands);
    });
    findings.addSeenFaults(
        {Fault::Domain, Fault::NotANumber, Fault::Infinite, Fault::BadConstant},
        [&](Finding& finding, const Culprit& culprit, const SeenFault& seenFault) {
            if (seenFault.fault == Fault::Infinite)
                finding.inGame(
                    "most GPUs store it as full brightness, so it may look right on this machine, but none has to");
            adviser.advise(finding, culprit, seenFault.fault == Fault::BadConstant ? Operands() : seenFault.operands);
        });
    if (facts.deepResult)
        checkRounding(facts, out, findings, adviser);
}

} // namespace

Rule outsideDomain() {
    return {.code = "U103",
            .name = "outside-domain",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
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
