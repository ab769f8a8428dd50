#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkWrongShaderNamespace(const Facts& facts, Sink& out) {
    const PlacedText& id = facts.pack.id;
    if (!id || !isPackId(id.text))
        return;
    for (const Pass& pass : facts.graph.passes) {
        for (const ShaderReference& shader : pass.shaders) {
            if (!shader.file || shader.space == id.text || shader.space == modNamespace)
                continue;
            const std::string right = id.text + ':' + shader.path;
            out.add(shader.place, "the shader's namespace is {}, but the pack's id is {}", quote(shader.space),
                    quote(id.text))
                .cause("namespace " + shader.space)
                .related(id.place, "the pack's id")
                .help("write {}", quote(right))
                .fix("use the namespace " + quote(id.text), {setString(shader.place, right)});
        }
    }
}

} // namespace

Rule wrongShaderNamespace() {
    return {.code = "G101",
            .name = "wrong-shader-namespace",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Always,
            .summary = "A shader's namespace is not the pack's id.",
            .inGame = notActivated,
            .explanation =
                "The loader ignores the part before the colon, but activation demands that it is the `pack_id` (or "
                "`vulkanpostfx`). This is what goes wrong after copying a pack and changing only its id.",
            .example = onePass({graphFile, R"("demo:tint")", R"("old_name:tint")"}),
            .check = checkWrongShaderNamespace};
}

} // namespace vpfx::rules
