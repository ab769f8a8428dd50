#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkMissingReturn(const Facts& facts, Sink& out) {
    ValueFindings(facts, out)
        .addSeenFaults({Fault::NoReturn}, [](Finding& finding, const Culprit& culprit, const SeenFault&) {
            const glsl::Symbol* function = culprit.node.kind == glsl::Node::Function ? culprit.node.symbol : nullptr;
            const std::string zero = function ? zeroOf(function->type) : "";
            finding.help("end it with a `return` for the remaining cases, such as `return {};`",
                         zero.empty() ? "..." : zero);
            finding.related(culprit.shader.originOf(culprit.shader.unit->tokens[culprit.node.last]).place,
                            "it can come to here");
        });
}

} // namespace

Rule missingReturn() {
    return {.code = "U102",
            .name = "missing-return",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A function ends without returning its value.",
            .inGame = mayLookRight,
            .explanation = "Found by `--deep`. The compiler asks only for one `return` somewhere. Where a pixel takes "
                           "none of them, the result is whatever the GPU has at hand.",
            .example = onePass(
                {tintFile, "if (x >= 0.3)", "if (x > 0.6)"},
                {{tintFile, "void main",
                  "float pick(float x) {\n    if (x < 0.3) return 0.8;\n    if (x >= 0.3) return 0.9;\n}\n\nvoid main"},
                 {tintFile, "warmth = 0.9", "warmth = pick(uv.x)"}}),
            .check = checkMissingReturn};
}

} // namespace vpfx::rules
