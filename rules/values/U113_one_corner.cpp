#include "core/scene/layers.hpp"
#include "rules/support/frag_coord.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

Size sizeDrawnAt(const Facts& facts, const Pass& pass) {
    const Target* target = facts.graph.targetMeantBy(pass.output);
    return target ? target->sizeOn(usualWindow) : usualWindow;
}

void checkOneCorner(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::OneCorner)) {
        const Culprit read = culpritAt(facts, flaw->site);
        const glsl::Node* pixel = fragCoordBehind(read, out);
        const Pass& pass = facts.graph.passes[flaw->pass];
        const double share = flaw->operands.at(0);
        Finding* finding = findings.add(
            {read.shader, pixel ? *pixel : read.node}, *flaw,
            fmt::format("`gl_FragCoord` counts the pixels of the smaller target {}, so this reaches only one corner of "
                        "{}: {:.3g}% of its width and height",
                        quote(pass.output.text), samplerOf(read), share * 100));
        if (!finding)
            continue;
        const std::string scaled =
            fmt::format("({} * {})", pixel ? read.shader.unit->spell(*pixel) : "gl_FragCoord.xy", floatText(1 / share));
        const Target* target = facts.graph.targetMeantBy(pass.output);
        const bool isScaled = target && target->fixedSize == Size{}; // or else the share is only this screen's
        finding->cause("U113", &pass)
            .help("read at the vertex shader's coordinates, which run from 0 to 1 in a target of any size{}",
                  isScaled ? fmt::format("; or write `{}`", printable(scaled)) : "");
        if (!pixel)
            continue;
        finding->related(read.origin().place, "read here");
        const bool suitsAllPasses = allOf(facts.links(), [&](const Link& link) {
            return link.fragment != &read.shader || sizeDrawnAt(facts, *link.pass) == sizeDrawnAt(facts, pass);
        });
        if (const std::optional<Edit> edit = replaced(read.shader, *pixel, scaled);
            edit && suitsAllPasses && isScaled && edit->where.file->name() == read.shader.file.name())
            finding->fix("scale `gl_FragCoord` up to the input's pixels", {*edit}, Safety::Unsafe);
    }
}

} // namespace

Rule oneCorner() {
    return {.code = "U113",
            .name = "one-corner",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass into a smaller target reads only one corner of its input.",
            .inGame = "one corner of the picture is blown up to fill the target",
            .explanation = "Found by `--deep`. `gl_FragCoord` counts the pixels of the pass's own target, but "
                           "the screen's size stays the same. In a target of half the size, the one over the "
                           "other runs only to 0.5. So does a `texelFetch` at `gl_FragCoord` from a larger input.",
            .example = twoPass({tintFile, "InSampler, uv)", "InSampler, gl_FragCoord.xy / vpfx_ViewSize)"}),
            .check = checkOneCorner};
}

} // namespace vpfx::rules
