#include "rules/support/values.hpp"
#include <cmath>

namespace vpfx::rules {

namespace {

void adviseOnConversion(Finding& finding, const Shader& shader, const glsl::Node& made) {
    const char* range = made.type.base == glsl::Type::Uint ? "0.0, 4e9" : "-2e9, 2e9";
    if (made.children.size() == 1)
        finding.help("keep it within what the type can hold: write `{}(clamp({}, {}))`", made.type.name(),
                     briefly(shader, made[0]), range);
    finding.help("keep each number within what the type can hold, with `clamp(x, {})`", range);
}

/// The divisor itself, or 1 where it is 0.
std::string neverZero(const Shader& shader, const glsl::Node& divisor) {
    const std::string text = asOperand(shader, divisor, "b");
    const std::string zero = zeroOf(divisor.type);
    if (divisor.type.isScalar())
        return fmt::format("({0} == {1} ? {2} : {0})", text, zero, divisor.type.base == glsl::Type::Uint ? "1u" : "1");
    return fmt::format("({0} + {1}(equal({0}, {2})))", text, divisor.type.name(), zero);
}

void adviseOnWholeMaths(Finding& finding, const Culprit& culprit, const std::vector<double>& operands) {
    const auto& [shader, node] = culprit;
    if (node.kind == glsl::Node::Construct)
        return adviseOnConversion(finding, shader, node);
    if (node.children.size() != 2 || operands.size() != 2) {
        finding.help("keep divisors above 0, and floats within what an `int` can hold");
        return;
    }
    const std::string a = asOperand(shader, node[0], "a");
    const std::string b = asOperand(shader, node[1], "b");
    if (has(std::array{"<<", ">>"}, culprit.name())) {
        finding.help("keep the shift from 0 to 31: write `{} {} ({} & {})`", a, node.text, b,
                     node[1].type.base == glsl::Type::Uint ? "31u" : "31");
    } else if (operands[1] == 0) {
        finding.help("keep the divisor away from zero: write `{} {} {}`", a, node.text, neverZero(shader, node[1]));
    } else {
        finding.help(
            "`%` needs numbers of 0 or more; to wrap round below 0, write `{0}({1} - {1} / {2} * {2} + {2}) % {2}`",
            node.kind == glsl::Node::Assign ? a + " = " : "", a, operands[1] < 0 ? "abs(" + b + ")" : b);
    }
}

bool isUndefined(std::string_view sign, double a, double b) {
    if (sign == "<<" || sign == ">>")
        return b < 0 || b > 31;
    if (sign == "%")
        return b == 0 || ((a < 0 || b < 0) && std::fmod(a, b) != 0);
    return sign == "/" && b == 0;
}

void checkWholeNumberMaths(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, out, {glsl::Node::Binary}, [&](const Shader& shader, const glsl::Node& node) {
        if (!node.type.isWhole() || !uniformValue(node[0]) || !uniformValue(node[1]))
            return;
        const std::vector<double> operands{(*node[0].value)[0], (*node[1].value)[0]};
        if (!isUndefined(node.text, operands[0], operands[1]) || !matters(out.flowOf(shader), node))
            return;
        const Culprit culprit{shader, node};
        if (Finding* finding = findings.add(culprit, describe(Fault::Whole, culprit, operands)))
            adviseOnWholeMaths(*finding, culprit, operands);
    });
    findings.addSeenFaults({Fault::Whole}, [](Finding& finding, const Culprit& culprit, const SeenFault& seenFault) {
        adviseOnWholeMaths(finding, culprit, seenFault.operands);
    });
}

} // namespace

Rule wholeNumberMaths() {
    return {.code = "U107",
            .name = "whole-number-maths",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "Whole-number maths that GPUs disagree on.",
            .inGame = mayLookRight,
            .explanation =
                "`%` of a negative number, a division by zero, a shift of 32 or more, and a float that does "
                "not fit its `int` or `uint` have no defined result. The text alone shows them in constants, "
                "and `--deep` elsewhere. A sum or a product that wraps round is fine.",
            .example = onePass({tintFile, "uv.x * 10.0)", "uv.x * 10.0 - 5.0)"},
                               {{tintFile, "warmth = 0.9", "warmth = 0.8 + 0.1 * float(int(uv.x * 10.0) % 3)"}}),
            .check = checkWholeNumberMaths};
}

} // namespace vpfx::rules
