#include "core/render/frame.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkComparison(const Comparison& comparison, Sink& out) {
    const Size size = comparison.size;
    if (comparison.referenceSize != size)
        out.add(Place{}, "the picture is {}x{}, but {} is {}x{}", size.width, size.height, quote(comparison.reference),
                comparison.referenceSize.width, comparison.referenceSize.height)
            .help("render at the reference's size, or make a new reference with --output");
    else if (comparison.differing > 0)
        out.add(Place{}, "the picture differs from {} in {}, by up to {} of 255 (tolerance {})",
                quote(comparison.reference), counted(comparison.differing, "pixel"), comparison.largest,
                comparison.tolerance)
            .help("{} marks them; if the change is meant, make a new reference with --output",
                  quote(comparison.differenceFile));
}

void checkPictureDiffers(const Facts& facts, Sink& out) {
    if (facts.rendering)
        for (const Comparison& comparison : facts.rendering->comparisons)
            checkComparison(comparison, out);
}

} // namespace

Rule pictureDiffers() {
    return {.code = "R106",
            .name = "picture-differs",
            .severity = Severity::Error,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The picture differs from the reference given with `--expect`.",
            .inGame = "the pack looks different from the reference",
            .explanation = "A picture test for CI. It fails if any channel of any pixel is further from the reference "
                           "than `--tolerance`, and writes an image that marks those pixels.",
            .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = 0.5;"}, {},
                               {"render", "--expect", "reference.png", "--output", "out.png"}),
            .check = checkPictureDiffers,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
