#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkBrokenUnusedInclude(const Facts& facts, Sink& out) {
    std::set<const Source*> judged; // as part of a shader that the loader already refuses
    for (const Shader& shader : facts.shaders.used) {
        const Expansion& expansion = shader.prepared.expansion;
        if (shader.prepared.loaderFaults > 0)
            judged.insert(expansion.files.begin(), expansion.files.end());
        for (const IncludeFault& fault : std::span(expansion.faults).subspan(shader.prepared.loaderFaults))
            reportIncludeFault(facts, out, fault);
    }
    for (const Shader& shader : facts.shaders.unused)
        for (const IncludeFault& fault :
             std::span(shader.prepared.expansion.faults).first(shader.prepared.loaderFaults))
            if (!judged.contains(fault.directive.place.file))
                reportIncludeFault(facts, out, fault).replaces(Code::S115, shader.file.place());
}

} // namespace

Rule brokenUnusedInclude() {
    return {.code = "S110",
            .name = "broken-unused-include",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A file that no pass uses has a broken include.",
            .inGame = notActivated,
            .explanation = "On activation the mod expands the includes of every `.vsh`, `.fsh` and `.glsl` under "
                           "`shaders/`, used or not, and one failure stops the pack.",
            .example = onePass({"shaders/old.glsl", "No such file.", "#include \"gone.glsl\"\n", ExampleEdit::Write}),
            .check = checkBrokenUnusedInclude};
}

} // namespace vpfx::rules
