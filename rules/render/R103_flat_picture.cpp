#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

bool isFlat(const Image& image) {
    for (std::size_t at = 0; at < image.pixels.size(); at += 4)
        if (colourDistance(image.pixels.data(), &image.pixels[at]) > 0)
            return false;
    return true;
}

void checkFlatPicture(const Facts& facts, Sink& out) {
    for (const Frame& frame : framesOf(facts))
        if (const std::uint8_t* colour = frame.after.pixels.data(); isFlat(frame.after) && !isFlat(frame.before))
            out.add(shaderPlace(finalPass(facts.pack), Stage::Fragment),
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
            .summary = "The final picture is one flat colour.",
            .inGame = "the player sees one colour, and nothing of the world",
            .explanation = "Found by `--smoke` and `render`. Something multiplies the scene away, or samples one spot "
                           "for every pixel. `render --dump DIR` shows which pass loses the picture.",
            .example = onePass({tintFile, "texture(InSampler, uv)", "texture(InSampler, uv * 0.0)"}, {}, {"--smoke"}),
            .check = checkFlatPicture};
}

} // namespace vpfx::rules
