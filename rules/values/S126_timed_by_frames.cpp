#include "core/glsl/inference.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

using FrameNames = glsl::Inference<const glsl::Node*>;

std::optional<const glsl::Node*> frameIndexNamedBy(const glsl::Node& node, FrameNames& /*known*/) {
    return builtinNamed(node) == "FrameIndex" ? std::optional(&node) : std::nullopt;
}

/// Where `vpfx_FrameIndex` is written, for an operation that reads it, perhaps from a variable.
const glsl::Node* frameIndexReadBy(const Culprit& use, Sink& out) {
    FrameNames names(out.flowOf(use.shader), frameIndexNamedBy);
    for (const glsl::Node* operand : use.node.children)
        if (const std::optional<const glsl::Node*> name = operand->isExpression() ? names.of(*operand) : std::nullopt)
            return *name;
    return nullptr;
}

void reportFixedFade(const Facts& facts, const Flaw& flaw, ValueFindings& findings) {
    const double share = flaw.operands.at(0);
    const std::string message =
        fmt::format("this keeps {:.3g}% of {} in each frame, so how fast that fades follows the frame rate",
                    share * 100, quote(facts.graph.passes[flaw.keptBy].output.text));
    if (Finding* finding = findings.add(culpritAt(facts, flaw.site), flaw, message))
        finding->inGame("it lingers on a slow computer, and is gone four times as soon at 240 frames a second")
            .help("keep the share `pow({0}, vpfx_DeltaTime * 60.0)`, which is {0} at 60 frames a second. At higher "
                  "rates 8 bits may then stall the fade, so {1}",
                  floatText(share), cureForStalledFade);
}

void checkTimedByFrames(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::FixedFade))
        reportFixedFade(facts, *flaw, findings);
    for (const Flaw* flaw : flawsOf(facts, Flaw::FrameTimed)) {
        const Culprit use = culpritAt(facts, flaw->site);
        const glsl::Node* name = frameIndexReadBy(use, out);
        Finding* finding =
            findings.add({use.shader, name ? *name : use.node}, *flaw,
                         "this times an animation by `vpfx_FrameIndex`, so its speed follows the frame rate");
        if (!finding)
            continue;
        finding->help("count seconds: `vpfx_Time * 60.0` gives everyone the speed that it has at 60 frames a second");
        if (const std::optional<Edit> edit = name ? replaced(use.shader, *name, "(vpfx_Time * 60.0)") : std::nullopt)
            finding->fix("count time in place of frames", {*edit}, Safety::Unsafe);
    }
}

} // namespace

Rule timedByFrames() {
    return {.code = "S126",
            .name = "timed-by-frames",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A smooth animation or a fade is timed by frames.",
            .inGame = "it crawls on a slow computer, races at 240 frames a second, and stutters with the game",
            .explanation = "Found by `--deep`, which draws the pass for fifteen frames in a row. It is reported if the "
                           "picture moves steadily from each to the next. `vpfx_FrameIndex` as the seed of a noise, or "
                           "to take turns between frames, is fine. It also notes a persistent target that keeps the "
                           "same share of itself in each frame, however long that frame is.",
            .example = onePass({tintFile, "sin(vpfx_Time)", "sin(vpfx_FrameIndex / 60.0)"},
                               {{tintFile, "warmth = 0.9", "warmth = 0.9 + 0.1 * sin(vpfx_Time)"}}),
            .check = checkTimedByFrames};
}

} // namespace vpfx::rules
