#include "rules/support/values.hpp"
#include <cmath>

namespace vpfx::rules {

namespace {

void adviseOnWholeMaths(Finding& finding, std::string_view name, const std::vector<double>& operands) {
    if (name == "<<" || name == ">>")
        finding.help("keep the shift from 0 to 31, for example with `& 31`");
    else if (name == "int" || name == "uint")
        finding.help("{}", name == "uint" && !operands.empty() && operands[0] < 0
                               ? "go by way of `int`, as in `uint(int(x))`, or keep it from going below zero"
                               : "bound the number with `clamp` or `mod` before converting it");
    else if (!operands.empty() && operands.back() == 0)
        finding.help("keep the divisor away from zero, for example with `max(n, 1)`");
    else
        finding.help("`%` needs numbers of 0 or more: use `int(mod(float(a), float(b)))`, or `a & (b - 1)` where b is "
                     "a power of two");
}

void checkWholeNumberMaths(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, [&](const Shader& shader, const glsl::Node& node) {
        if (node.kind != glsl::Node::Binary || !node.type.isWhole() || !uniformValue(node[0]) || !uniformValue(node[1]))
            return;
        const double a = (*node[0].value)[0];
        const double b = (*node[1].value)[0];
        const bool undefined = node.text == "<<" || node.text == ">>" ? b < 0 || b > 31
                               : node.text == "/"
                                   ? b == 0
                                   : node.text == "%" && (b == 0 || ((a < 0 || b < 0) && std::fmod(a, b) != 0));
        if (undefined && matters(node))
            if (Finding* finding =
                    findings.add(shader, shader.originOf(node), describe(Fault::Whole, std::string(node.text), {a, b})))
                adviseOnWholeMaths(*finding, node.text, {a, b});
    });
    findings.addSightings({Fault::Whole}, [](Finding& finding, const SiteFinder::Found&, const Sighting& sighting) {
        adviseOnWholeMaths(finding, sighting.site.name, sighting.operands);
    });
}

} // namespace

Rule wholeNumberMaths() {
    return {.code = "U107",
            .name = "whole-number-maths",
            .severity = Severity::Warning,
            .summary = "Whole-number maths that GPUs disagree on.",
            .inGame = mayLookRight,
            .explanation = "`%` of a negative number, a division by zero, a shift of 32 or more, and a float that does "
                           "not fit its `int` or `uint` have no defined result. Plain linting finds them in constants, "
                           "and `--deep` elsewhere. A sum or a product that wraps round is fine.",
            .example =
                onePass({tintFile, "uv.x * 10.0)", "uv.x * 10.0 - 5.0)"},
                        {{tintFile, "warmth = 0.9", "warmth = 0.8 + 0.1 * float(int(uv.x * 10.0) % 3)"}}, {"--deep"}),
            .check = checkWholeNumberMaths};
}

} // namespace vpfx::rules
