#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void checkReadsItsOutput(const Facts& facts, Sink& out) {
    for (const Link& link : facts.links()) {
        const Pass& pass = *link.pass;
        for (const Input& input : pass.inputs)
            if (pass.output.known && input.target.image == pass.output.image && !input.asksForDepth &&
                !pass.isImplied && isSampled(link, input))
                out.add(input.target.place, "{} reads {}, which is also its output", pass.title(),
                        quote(input.target.text))
                    .related(pass.output.place, "written here")
                    .replaces(Code::M110, input.target.place)
                    .replaces(Code::G105, &pass)
                    .help("let it write another target, and copy that back in a pass of `minecraft:post/blit`");
    }
}

} // namespace

Rule readsItsOutput() {
    return {.code = "M109",
            .name = "reads-its-output",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A pass reads its own output.",
            .inGame =
                "the result is undefined: it may look right on this machine, and have blocks or stripes on another",
            .explanation = "A GPU may have written some pixels of the target, and not yet others, by the time that the "
                           "shader reads it. Draw into another target, and copy that back with `minecraft:post/blit`.",
            .example = resourcePack({effectFile, R"("target": "minecraft:main")", R"("target": "swap")"}),
            .check = checkReadsItsOutput};
}

} // namespace vpfx::rules
