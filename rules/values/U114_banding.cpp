#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkBanding(const Facts& facts, Sink& out) {
    for (const Flaw* flaw : flawsOf(facts, Flaw::Banding))
        out.add(lastStoreOf(culpritAt(facts, flaw->site)),
                "the 8 bits of {} are too few for this: rounding moves pixels of the final picture by up to {:.0f} of "
                "255 levels",
                quote(facts.graph.passes[flaw->pass].output.text), flaw->operands.at(0))
            .help("for light, store `sqrt(x)` and square it where it is read. For a distance or a place, use two "
                  "channels: store `vec2(floor(x * 255.0) / 255.0, fract(x * 255.0))`, and read `r + g / 255.0`. Or "
                  "hide the bands by dithering: add half a level of noise either way before storing")
            .details.witness = witnessOf(facts, *flaw);
}

} // namespace

Rule banding() {
    return {.code = "U114",
            .name = "banding",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A target's 8 bits are too few for what is stored in it.",
            .inGame = "smooth shades turn into bands or blotches, most of all in the dark",
            .explanation =
                "Found by `--deep`, which draws each everyday scene again with targets that clamp but do not round. It "
                "is reported if over 2% of the pixels then move by more than 4 levels, at the store that loses most. "
                "Linear light and depth are the usual causes. Dithering turns the bands into grain, which looks better "
                "but moves as many pixels, so ignore the note on that line afterwards.",
            .example = twoPass(
                {tintFile, "sqrt(light)", "light"},
                {{tintFile, "result = texture(InSampler, uv) * vec4(1.0, 1.0, warmth, 1.0);",
                  "vec3 light = warmth * pow(texture(InSampler, uv).rgb, vec3(2.2));\n    result = vec4(sqrt(light), "
                  "1.0);"},
                 {finishFile, "tone(texture(HalfSampler, uv).rgb)", "sqrt(texture(HalfSampler, uv).rgb)"}}),
            .check = checkBanding};
}

} // namespace vpfx::rules
