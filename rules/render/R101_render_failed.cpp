#include "core/render/protocol.hpp"
#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkRenderFailed(const Facts& facts, Sink& out) {
    if (!facts.rendering || !facts.rendering->failure)
        return;
    const RenderFailure& failure = *facts.rendering->failure;
    const Pass* pass = failure.pass < facts.graph.passes.size() ? &facts.graph.passes[failure.pass] : nullptr;
    const Place place = pass ? shaderPlace(*pass, Stage::Fragment) : Place{};
    const std::string what = pass ? pass->title() : "the frame";
    if (failure.kind == RenderFailure::OutOfTime)
        out.add(place, "{} did not finish within {}", what, failure.detail)
            .help("look for a loop that may not end, or raise --timeout");
    else if (failure.kind == RenderFailure::Crashed)
        out.add(place, "the graphics driver crashed on {}", what)
            .help("try another device with --device; if that fails too, simplify the shader");
    else if (facts.rendering->device == builtinDevice)
        out.add(place, "the built-in device could not draw {}: {}", what, failure.detail)
            .help("lint the pack without --no-deep, which shows the line");
    else
        out.add(place, "the device could not draw {}: {}", what, failure.detail)
            .help("try a smaller --size, or another device with --device");
}

} // namespace

Rule renderFailed() {
    return {.code = "R101",
            .name = "render-failed",
            .severity = Severity::Error,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The device failed to build or draw a pass, or ran out of time.",
            .inGame = "the game can crash or freeze on this device",
            .explanation =
                "Found by `--smoke` and `render`. The driver refused the pass, crashed on it, or took longer than "
                "`--timeout`. A loop whose end depends on a pixel's value is the usual cause of the last.",
            .example = onePass({tintFile, "const int steps = 2;", "const int steps = 60000;"},
                               {{tintFile, "    float warmth = 0.9;",
                                 "    const int steps = 2;\n    float warmth = 0.9;\n    for (int i = 0; i < steps; "
                                 "++i)\n        warmth = mix(warmth, texture(InSampler, uv * warmth).r, 0.1);"}},
                               {"--smoke", "--no-deep", "--timeout", "3"}),
            .check = checkRenderFailed,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
