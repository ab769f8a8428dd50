#include "core/formats/vpfx/loader.hpp"
#include "rules/support/common.hpp"
#include "rules/support/spelling.hpp"

namespace vpfx::rules {

namespace {

std::string_view whyMalformed(const ShaderReference& shader) {
    if (!contains(shader.text, ":"))
        return "it has no namespace";
    if (isBlank(shader.path))
        return "it has no path";
    if (contains(shader.path, ".."))
        return "its path contains `..`";
    return shader.path.starts_with('/') ? "its path starts with `/`" : "its path has a backslash";
}

void checkInvalidShaderReference(const Facts& facts, Sink& out) {
    const Pack& pack = facts.pack;
    const std::string id = pack.id ? asPackId(pack.id.text) : "my_pack";
    for (const Pass& pass : pack.graph.passes) {
        for (const ShaderReference& shader : pass.shaders) {
            if (!shader || shader.wellFormed)
                continue;
            const std::string& text = shader.text;
            const std::string_view why = whyMalformed(shader);
            Finding& finding = out.add(shader.place, "{} is not a shader reference: {}", quote(text), why);
            refuses(finding, shader, LoadOrder(loader::ShaderFiles, pass.index, loader::References));
            std::string path = replaceAll(text.substr(text.find(':') + 1), "\\", "/");
            path.erase(0, path.find_first_not_of('/'));
            if (const std::string right = fmt::format("{}:{}", id, path);
                pack.archive.file(fmt::format("shaders/{}{}", path, extensionOf(shader.stage))))
                finding.help("write {}", quote(right))
                    .fix("write " + quote(right), {setString(shader.place, right)}, Safety::Safe, Hides::OtherFaults);
            finding.help("write `{}:post/blur` for the file shaders/post/blur{}", id, extensionOf(shader.stage));
        }
    }
}

} // namespace

Rule invalidShaderReference() {
    return {.code = "S003",
            .name = "invalid-shader-reference",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A shader reference is malformed.",
            .inGame = notLoaded,
            .explanation = "A reference is the pack's id, a colon, and a path under `shaders/` without its extension. "
                           "The path may not start with `/`, or contain `..` or a backslash.",
            .example = onePass({graphFile, R"("demo:tint")", R"("tint")"}),
            .check = checkInvalidShaderReference};
}

} // namespace vpfx::rules
