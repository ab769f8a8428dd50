#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedTexture(const Facts& facts, Sink& out) {
    for (const Texture& texture : facts.pack.textures)
        if (facts.usage().texturesCertain && texture.file && isIdentifier(texture.name()) &&
            !facts.usage().textures.contains(texture.name()))
            out.add(texture.node->keyPlace(), "no pass reads the texture {}", quote(texture.name()))
                .about(&texture)
                .help(R"(add `{{"sampler_name": "{0}", "texture": "{0}"}}` to a pass's inputs, or remove the texture)",
                      texture.name());
}

} // namespace

Rule unusedTexture() {
    return {
        .code = "F107",
        .name = "unused-texture",
        .severity = Severity::Warning,
        .summary = "No pass reads this texture.",
        .inGame = "it is loaded for nothing",
        .explanation =
            "A texture reaches a shader only through an input of its pass. Declaring it in `pack.json` is not enough.",
        .example = twoPass({graphFile, R"("texture": "Grain")", R"("target": "minecraft:scene_color")"}),
        .check = checkUnusedTexture};
}

} // namespace vpfx::rules
