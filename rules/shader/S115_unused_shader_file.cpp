#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedShaderFile(const Facts& facts, Sink& out) {
    const auto resolved = [](const Link& link) { return link.vertex && link.fragment; };
    if (facts.shaders.sizeLimit ||
        !allOf(facts.links(), resolved)) // what is broken may have been meant to use any file
        return;
    std::set<const Source*> used;
    for (const Shader& shader : facts.shaders.used)
        if (!shader.isOnlyOpen)
            used.insert(shader.prepared.expansion.files.begin(), shader.prepared.expansion.files.end());
    for (const Shader& shader : facts.shaders.unused)
        if (!used.contains(shader.file.source.get()) && junkPart(shader.file.name()).empty())
            out.add(shader.file.place(), "nothing uses {}", quote(shader.file.name()))
                .help("delete it, or use it in a pass or an `#include`");
}

} // namespace

Rule unusedShaderFile() {
    return {.code = "S115",
            .name = "unused-shader-file",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Nothing uses this shader file.",
            .inGame = stillWorks,
            .explanation = "No pass names it and no used shader includes it, so its code is not checked. The game "
                           "still expands its includes and imports.",
            .example =
                onePass({"shaders/old.glsl", "No such file.", "const float unused = 1.0;\n", ExampleEdit::Write}),
            .check = checkUnusedShaderFile};
}

} // namespace vpfx::rules
