#include "rules/support/frag_coord.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// A sentence, if the read plainly gets its place from elsewhere.
std::string whereStepIsMade(const Culprit& read) {
    const bool hasNamedPlace = read.node.children.size() > 1 && read.node[1].kind == glsl::Node::Name;
    const glsl::Symbol* place = hasNamedPlace ? read.node[1].symbol : nullptr;
    if (place && place->kind == glsl::Symbol::Parameter && place->owner)
        return fmt::format(". Look at what the calls of {} give as {}, which may come from the vertex shader",
                           quote(place->owner->name), quote(place->name));
    if (place && place->global && place->storage == glsl::Symbol::In)
        return fmt::format(". Look at where the vertex shader sets {}", quote(place->name));
    return "";
}

void checkStepByOtherAxis(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::OtherAxis)) {
        const Culprit read = culpritAt(facts, flaw->site);
        const bool isAcross = flaw->operands.at(0) == 0;
        const std::string message = fmt::format(
            "this reads {} a step {} that is measured by the screen's {} alone, so on a wide screen it is too {}",
            samplerOf(read), isAcross ? "to the side" : "up or down", isAcross ? "height" : "width",
            isAcross ? "long" : "short");
        if (Finding* finding = findings.add(read, *flaw, message))
            finding->help(
                "divide a step in `.{0}` by the size's `.{0}`, and not by its `.{1}`. For a step of one pixel in "
                "any direction, multiply a `vec2` by `1.0 / vec2(textureSize(<sampler>, 0))`{2}",
                isAcross ? "x" : "y", isAcross ? "y" : "x", whereStepIsMade(read));
    }
}

} // namespace

Rule stepByOtherAxis() {
    return {.code = "S128",
            .name = "step-by-other-axis",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A step along one axis of the screen is made only of the other axis's size.",
            .inGame = "a blur or an outline is stretched one way, by as much as the window is wider than high",
            .explanation =
                "Found by `--deep`, which runs one pixel on wider and on taller screens, and looks at where it reads. "
                "Coordinates run from 0 to 1 on both axes, so a pixel is one over the width across, and one over the "
                "height up. A step that is corrected by the screen's shape has both sizes in it, and is not reported.",
            .example = onePass({tintFile, "1.0 / vpfx_ViewSize.y", "1.0 / vpfx_ViewSize.x"},
                               {{tintFile, "InSampler, uv)", "InSampler, uv + vec2(0.0, 1.0 / vpfx_ViewSize.y))"}}),
            .check = checkStepByOtherAxis};
}

} // namespace vpfx::rules
