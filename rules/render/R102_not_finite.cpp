#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkNotFinite(const Facts& facts, Sink& out) {
    // Targets hold 8 bits, so NaN cannot pass from one pass to the next: each pass that has it made it.
    for (const Frame& frame : framesOf(facts)) {
        for (const Pass& pass : facts.graph.passes) {
            const PassOutcome& outcome = frame.passes[pass.index];
            if (outcome.notFinite > 0)
                out.add(shaderPlace(pass, Stage::Fragment),
                        "{} writes NaN or infinity to {}, such as x {}, y {} from the top left (scene: {})",
                        pass.title(), counted(outcome.notFinite, "pixel"), outcome.notFiniteX, outcome.notFiniteY,
                        frame.scene)
                    .cause("not finite in " + pass.shader(Stage::Fragment).fileName)
                    .about(&pass)
                    .replaces(Code::R103)
                    .replaces(Code::R105)
                    .help("in {}, guard each division, `sqrt`, `pow`, `log` and `normalize`, for example with `max(x, "
                          "0.0001)`",
                          pass.shader(Stage::Fragment).fileName);
        }
    }
}

} // namespace

Rule notFinite() {
    return {
        .code = "R102",
        .name = "not-finite",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "A pass writes NaN or infinity.",
        .inGame = "those pixels turn black or white, differently on each GPU",
        .explanation =
            "Found by `--smoke` and `render`, before 8-bit storage hides it. The usual causes are a division by zero, "
            "`sqrt`, `pow` or `log` of a negative number, and `normalize` of a zero vector. The sky has depth 0.",
        .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = sqrt(0.9 - uv.x);"}, {},
                           {"--smoke", "--no-deep"}),
        .check = checkNotFinite};
}

} // namespace vpfx::rules
