#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkTextureNotDeclared(const Facts& facts, Sink& out) {
    const Pack& pack = facts.pack;
    eachInput(facts, [&](const Pass&, const Input& input) {
        const Reference& texture = input.texture;
        if (!pack.texturesKnown || input.target || !texture || texture.known)
            return;
        Finding& finding =
            out.add(texture.node->place(), "pack.json declares no texture called {}", quote(texture.name()));
        finding.cause("texture " +
                      (texture.meant.empty() || isIdentifier(texture.meant) ? texture.name() : texture.meant));
        refuses(finding, *texture.node, input.meaning.then(LoadOrder::SourceKnown));
        if (adviseOnMisspeltKey(finding, pack.objects.front(), "textures"))
            finding.cause("misspelt textures");
        if (pack.target(texture.name()) || pack.profile.builtin(texture.name()))
            finding.help("that is a target: write `\"target\"` in place of `\"texture\"`");
        suggestName(finding, *texture.node, texture.meant);
        finding.help(R"(add it to `textures` in pack.json, like `"Noise": {{"path": "textures/noise.png"}}`)");
    });
}

} // namespace

Rule textureNotDeclared() {
    return {.code = "G013",
            .name = "texture-not-declared",
            .severity = Severity::Error,
            .summary = "A pass reads a texture that `pack.json` does not declare.",
            .inGame = notLoaded,
            .explanation = "An input's `texture` is a name from the `textures` of `pack.json`, not a file's path. Only "
                           "`colored_light_volume` needs no declaration.",
            .example = twoPass({graphFile, R"("texture": "Grain")", R"("texture": "textures/grain.png")"}),
            .check = checkTextureNotDeclared};
}

} // namespace vpfx::rules
