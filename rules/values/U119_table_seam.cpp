#include "rules/support/frag_coord.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkTableSeam(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::TableSeam)) {
        const Culprit read = culpritAt(facts, flaw->site);
        const double side = flaw->operands.at(1);
        const std::string message = fmt::format(
            "this read of the colour table {} blends the edges of two slices, which moves some colours by up to {:.0f} "
            "of 255 levels",
            samplerOf(read), flaw->operands.at(2));
        if (Finding* finding = findings.add(read, *flaw, message))
            finding->cause("U119", &facts.graph.passes[flaw->pass])
                .help(
                    "stay between the centres of a slice's first and last texels. Within a slice, a channel `c` from 0 "
                    "to 1 is at `c * {} + 0.5` texels; and take the slice's number with `floor`",
                    floatText(side - 1));
    }
}

} // namespace

Rule tableSeam() {
    return {.code = "U119",
            .name = "table-seam",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A read of a colour table blends the edges of two slices.",
            .inGame = "the darkest and the brightest colours turn into others, as specks in shadows and round lights",
            .explanation =
                "Found by `--deep`. A colour table holds the colour cube as square slices, in a strip or a grid. A "
                "linear read at a slice's very edge takes half of the next slice, whose colours there are the opposite "
                "ones. A texture counts as a table if its size is a cube's and its colours jump between the slices. A "
                "pack that has one is also run in the scene `colours`.",
            .example = {"colour_table", {gradeFile, "colour.rg * 15.0 + 0.5", "colour.rg * 16.0"}},
            .check = checkTableSeam};
}

} // namespace vpfx::rules
