#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedTexture(const Facts& facts, Sink& out) {
    for (const Texture& texture : facts.graph.textures())
        if (vpfxOf(facts).usage.texturesCertain && texture.file && isIdentifier(texture.name.text) &&
            !vpfxOf(facts).usage.textures.contains(texture.name.text))
            out.add(texture.name.place, "no pass reads the texture {}", quote(texture.name.text))
                .about(&texture)
                .help(R"(add `{{"sampler_name": "{0}", "texture": "{0}"}}` to a pass's inputs, or remove the texture)",
                      texture.name.text);
}

} // namespace

Rule unusedTexture() {
    return {
        .code = "F107",
        .name = "unused-texture",
        .severity = Severity::Warning,
        .formats = onlyVpfx,
        .hasFix = HasFix::Never,
        .summary = "No pass reads this texture.",
        .inGame = "it is loaded for nothing",
        .explanation =
            "A texture reaches a shader only through an input of its pass. Declaring it in `pack.json` is not enough.",
        .example = twoPass({graphFile, R"("texture": "Grain")", R"("target": "minecraft:scene_color")"}),
        .check = checkUnusedTexture};
}

} // namespace vpfx::rules
