#include "core/edit/input_sources.hpp"
#include "core/formats/vpfx/wiring.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

std::string_view stemOfPicture(std::string_view path) {
    return baseName(path).substr(0, baseName(path).rfind('.'));
}

/// Of the pictures that no texture has, the one that is named like this, or else the only one.
std::string likelyPicture(const VpfxPack& pack, const std::string& written) {
    std::vector<std::string> spare;
    for (const auto& [name, entry] : pack.archive.entries)
        if (name.starts_with("textures/") && name.ends_with(".png") && isResourcePath(name) && !pack.uses(name))
            spare.push_back(name);
    NearMiss search(stemOfPicture(written));
    for (const std::string& path : spare)
        search.offer(stemOfPicture(path));
    const std::string* near =
        findIf(spare, [&](const std::string& path) { return stemOfPicture(path) == search.best(); });
    if (near)
        return *near;
    return spare.size() == 1 ? spare.front() : "";
}

/// The input may have the picture's path in place of a name.
void offerToDeclareTexture(Finding& finding, const VpfxPack& pack, const Reference& texture) {
    const std::string path = likelyPicture(pack, texture.text);
    const std::string name(isIdentifier(texture.text) ? std::string_view(texture.text) : stemOfPicture(path));
    std::vector<Edit> edits = declareTexture(pack, name, path);
    if (path.empty() || edits.empty() || !isIdentifier(name) || pack.graph.texture(name) ||
        pack.graph.target(texture.text))
        return;
    finding.help(R"(add `"{}": {{"path": "{}"}}` to `textures` in pack.json{})", name, path,
                 name == texture.text ? "" : ", and write that name here");
    if (name != texture.text)
        edits.push_back(setString(texture.place, name));
    finding.orFix(fmt::format("declare {} as the texture {}", quote(path), quote(name)), std::move(edits));
}

void checkTextureNotDeclared(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    std::size_t guessesLeft = facts.config.limits.guesses;
    eachInput(facts, [&](const Pass&, const Input& input) {
        const Reference& texture = input.texture;
        if (!pack.texturesKnown || input.target || !texture || texture.known)
            return;
        Finding& finding = out.add(texture.place, "pack.json declares no texture called {}", quote(texture.text));
        finding.cause("texture " +
                      (texture.meant.empty() || isIdentifier(texture.meant) ? texture.text : texture.meant));
        refuses(finding, texture, pack.jsonOf(input).meaning.then(loader::SourceKnown));
        if (adviseOnMisspeltKey(finding, pack.objects.front(), "textures"))
            finding.cause("misspelt textures");
        if (pack.graph.target(texture.text) || pack.profile.builtinTarget(texture.text))
            finding.help("that is a target: write `\"target\"` in place of `\"texture\"`");
        suggestName(finding, texture);
        if (guessesLeft > 0 && guessesLeft-- > 0)
            offerToDeclareTexture(finding, pack, texture);
        finding.help(R"(add it to `textures` in pack.json, like `"Noise": {{"path": "textures/noise.png"}}`)");
    });
}

} // namespace

Rule textureNotDeclared() {
    return {.code = "G013",
            .name = "texture-not-declared",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass reads a texture that `pack.json` does not declare.",
            .inGame = notLoaded,
            .explanation = "An input's `texture` is a name from the `textures` of `pack.json`, not a file's path. Only "
                           "`colored_light_volume` needs no declaration.",
            .example = twoPass({graphFile, R"("texture": "Grain")", R"("texture": "textures/grain.png")"}),
            .check = checkTextureNotDeclared};
}

} // namespace vpfx::rules
