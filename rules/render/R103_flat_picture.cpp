#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkFlatPicture(const Facts& facts, Sink& out) {
    for (const Frame& frame : framesOf(facts))
        if (const auto& colour = frame.corner; frame.flattened)
            out.add(shaderPlace(facts.graph.finalPass(), Stage::Fragment),
                    "the whole picture is one colour, #{:02x}{:02x}{:02x} (scene: {})", colour[0], colour[1], colour[2],
                    frame.scene)
                .cause("flat picture")
                .help("run `vpfx-lint render PACK --dump DIR` to see which pass loses the picture");
}

} // namespace

Rule flatPicture() {
    return {.code = "R103",
            .name = "flat-picture",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The final picture is one flat colour.",
            .inGame = "the player sees one colour, and nothing of the world",
            .explanation = "Found by `--smoke` and `render`. Something multiplies the scene away, or samples one spot "
                           "for every pixel. `render --dump DIR` shows which pass loses the picture.",
            .example = onePass({tintFile, "texture(InSampler, uv)", "texture(InSampler, uv * 0.0)"}, {}, {"--smoke"}),
            .check = checkFlatPicture};
}

} // namespace vpfx::rules
