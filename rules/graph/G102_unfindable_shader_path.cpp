#include "rules/support/common.hpp"
#include "rules/support/spelling.hpp"

namespace vpfx::rules {

namespace {

void checkUnfindableShaderPath(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes) {
        for (const ShaderReference& shader : pass.shaders) {
            if (!shader.file || isResourcePath(shader.path))
                continue;
            const std::string name = shader.fileName;
            const std::string better = asResourcePath(name);
            Finding& finding =
                out.add(shader.place, "the game cannot find a shader at {}", quote(name)).cause("unfindable " + name);
            finding.help("use only a-z, 0-9 and _ . - / in its path: rename it to {}, here too", quote(better));
            if (equalIgnoringCase(name, better) && folderOf(name) == folderOf(better))
                finding.fixByRenaming(name, better, {setString(shader.place, shader.space + ':' + lower(shader.path))});
        }
    }
}

} // namespace

Rule unfindableShaderPath() {
    return {.code = "G102",
            .name = "unfindable-shader-path",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A shader's path has characters that the game cannot find.",
            .inGame = notActivated,
            .explanation = "The game finds only paths made of a-z, 0-9, `_`, `.`, `-` and `/`. Files that are reached "
                           "only by `#include` may have any name.",
            .example = onePass({graphFile, R"("demo:tint")", R"("demo:warm tint")"},
                               {{"shaders/warm tint.fsh", tintFile, "", ExampleEdit::Copy}}, {"--ignore", "S115"}),
            .check = checkUnfindableShaderPath};
}

} // namespace vpfx::rules
