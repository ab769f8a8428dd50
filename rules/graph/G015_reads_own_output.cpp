#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkReadsOwnOutput(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass& pass, const Input& input) {
        if (!input.resolves() || input.target.meant != pass.output.meant || !pass.output.known ||
            !facts.pack.customTarget(pass.output.meant))
            return;
        Finding& finding =
            out.add(input.target.place, "{} reads {} while it writes it", pass.title(), quote(input.target.text));
        finding.stopsLoader(vpfxOf(facts).jsonOf(pass).meaning.then(loader::NoFeedback))
            .related(pass.output.place, "written here")
            .help("write to another target");
        if (&pass == &facts.graph.passes.back())
            finding.replaces(Code::G016);
    });
}

} // namespace

Rule readsOwnOutput() {
    return {
        .code = "G015",
        .name = "reads-own-output",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Never,
        .summary = "A pass reads the target that it writes.",
        .inGame = notLoaded,
        .explanation =
            "A GPU cannot sample the image that it is drawing to. Use two targets, and go back and forth between them.",
        .example = twoPass({graphFile, R"("output": "minecraft:main")", R"("output": "demo:half")"}),
        .check = checkReadsOwnOutput};
}

} // namespace vpfx::rules
