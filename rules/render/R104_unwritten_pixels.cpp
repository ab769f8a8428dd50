#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkUnwrittenPixels(const Facts& facts, Sink& out) {
    for (const Frame& frame : framesOf(facts)) {
        std::set<ImageId> written{{ImageKind::Screen}};
        for (const Pass& pass : facts.graph.passes) {
            if (facts.links()[pass.index].isSwitchedOff || !pass.isRun)
                continue;
            const PassOutcome& outcome = frame.passes[pass.index];
            const bool first = written.insert(*pass.output.image).second;
            if (const Target* target = facts.graph.targetMeantBy(pass.output);
                target && (target->keepsPixels() || target->namesClearColour))
                continue;
            Finding* finding = nullptr;
            if (outcome.missed > 0)
                finding = &out.add(shaderPlace(pass, Stage::Vertex), "the triangle of {} misses {} of {} pixels",
                                   pass.title(), outcome.missed, outcome.size.area())
                               .cause("small triangle of " + pass.shader(Stage::Vertex).fileName)
                               .help("in {}, make the three corners (-1, -1), (3, -1) and (-1, 3)",
                                     pass.shader(Stage::Vertex).fileName);
            else if (first && outcome.leftUndefined > 0)
                finding = &out.add(shaderPlace(pass, Stage::Fragment), "{} leaves {} of {} unwritten (scene: {})",
                                   pass.title(), counted(outcome.leftUndefined, "pixel"), quote(pass.output.text),
                                   frame.scene)
                               .cause("unwritten " + pass.output.text)
                               .help("write a colour in place of `discard`; the game never clears a target");
            if (finding)
                finding->replaces(Code::R103).replaces(Code::R105);
        }
    }
}

} // namespace

Rule unwrittenPixels() {
    return {
        .code = "R104",
        .name = "unwritten-pixels",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "A pass leaves pixels unwritten.",
        .inGame = "those pixels hold rubbish in a custom target, and the untouched scene on the screen",
        .explanation =
            "Found by `--smoke` and `render`. Custom targets are never cleared, so a pixel that is discarded there "
            "is undefined. Each pass draws one triangle, which must be large enough to cover the screen. A target "
            "that keeps its pixels from frame to frame may be written in part, and so may one to which a resource pack "
            "gives a `clear_color`.",
        .example = onePass({vertexFile, "gl_VertexID >> 1) * 2.0;", "gl_VertexID >> 1);"}, {}, {"--smoke"}),
        .check = checkUnwrittenPixels};
}

} // namespace vpfx::rules
