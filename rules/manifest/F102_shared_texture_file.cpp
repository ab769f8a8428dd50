#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkSharedTextureFile(const Facts& facts, Sink& out) {
    std::map<const Entry*, const Texture*> users;
    for (const Texture& texture : facts.graph.textures())
        if (const auto [first, fresh] = users.emplace(texture.file, &texture); texture.file && !fresh)
            out.add(texture.path.place, "the textures {} and {} share a file", quote(first->second->name.text),
                    quote(texture.name.text))
                .related(first->second->path.place, "first used here")
                .help("use one texture for both, or copy the file under another name");
}

} // namespace

Rule sharedTextureFile() {
    return {
        .code = "F102",
        .name = "shared-texture-file",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Never,
        .summary = "Two textures share a file.",
        .inGame = notActivated,
        .explanation = "The game registers each texture's file once, and refuses a second. To read one picture with "
                       "two filters, keep two copies of it.",
        .example = twoPass(
            {manifestFile, R"("Paper": {"path": "textures/paper.png"})", R"("Paper": {"path": "textures/grain.png"})"},
            {{"textures/paper.png", "textures/grain.png", "", ExampleEdit::Copy},
             {manifestFile, R"("Grain": {)", "\"Paper\": {\"path\": \"textures/paper.png\"},\n    \"Grain\": {"},
             {graphFile, R"("target": "minecraft:scene_color")", R"("texture": "Paper")"}}),
        .check = checkSharedTextureFile};
}

} // namespace vpfx::rules
