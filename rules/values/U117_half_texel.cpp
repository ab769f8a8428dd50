#include "rules/support/frag_coord.hpp"
#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

/// The sum that adds a half to `gl_FragCoord.xy`, or takes one away; null if there is none.
const glsl::Node* halfAddedTo(const glsl::Node* pixel) {
    const glsl::Node* sum = pixel ? pixel->parent : nullptr;
    if (!sum || (!sum->is(glsl::Node::Binary, "+") && !sum->is(glsl::Node::Binary, "-")))
        return nullptr;
    return sum->children[0] == pixel && std::abs(uniformValue((*sum)[1]).value_or(0)) == 0.5 ? sum : nullptr;
}

void checkHalfTexel(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::HalfTexel)) {
        const Culprit read = culpritAt(facts, flaw->site);
        const glsl::Node* sum = halfAddedTo(fragCoordBehind(read, out));
        Finding* finding = findings.add(
            {read.shader, sum ? *sum : read.node}, *flaw,
            fmt::format("{} is read half a texel off, at the corner between four texels", samplerOf(read)));
        if (!finding)
            continue;
        finding->cause("U117", &facts.graph.passes[flaw->pass])
            .help("`gl_FragCoord` and the vertex shader's coordinates are at a pixel's centre already: add no half to "
                  "them, but do add one after `floor`");
        if (!sum)
            continue;
        finding->related(read.origin().place, "read here");
        if (const std::optional<Edit> edit = replaced(read.shader, *sum, read.shader.unit->spell((*sum)[0])))
            finding->fix("leave out the half", {*edit}, Safety::Unsafe);
    }
}

} // namespace

Rule halfTexel() {
    return {.code = "U117",
            .name = "half-texel",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass reads its input half a texel off.",
            .inGame = "the picture is slightly blurred and shifted; depth comes from either neighbour",
            .explanation = "Found by `--deep`, where a pass reads an input of its own size just once, and half a texel "
                           "off on both axes. The first pixel's `gl_FragCoord` is 0.5 already. Several reads between "
                           "texels are a blur, and are not reported.",
            .example = onePass({tintFile, "gl_FragCoord.xy *", "(gl_FragCoord.xy + 0.5) *"},
                               {{tintFile, "InSampler, uv)", "InSampler, gl_FragCoord.xy * vpfx_InvViewSize)"}}),
            .check = checkHalfTexel};
}

} // namespace vpfx::rules
