#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkTextureOption(const Facts& facts, const Texture& texture, Sink& out, std::string_view key,
                        std::array<std::string_view, 2> allowed) {
    const std::string value = vpfxOf(facts).optionOf(texture, key);
    if (value.empty() || has(allowed, value))
        return;
    const Node& node = *vpfxOf(facts).jsonOf(texture).node->find(key);
    refuses(out.add(node.place(), "the game has no {} called {}", key, quote(node.text)), node,
            vpfxOf(facts).jsonOf(texture).order.then(loader::afterFields))
        .help("write `{}` or `{}`", allowed[0], allowed[1]);
}

void checkInvalidTexture(const Facts& facts, Sink& out) {
    checkAreObjects(facts, out, Shape::Texture, R"({"path": "textures/noise.png"})");
    for (const Texture& texture : facts.graph.textures()) {
        if (!isIdentifier(texture.name.text)) {
            Finding& finding = out.add(texture.name.place, "{} is not a valid texture name", quote(texture.name.text));
            adviseOnLookalikes(finding, texture.name.place);
            finding.stopsLoader(vpfxOf(facts).jsonOf(texture).order)
                .cause("texture " + texture.name.text)
                .replaces(Code::J101, texture.name.place)
                .help("use letters, digits and `_`, and start with a letter");
        }
        if (texture.path && !texture.file) {
            Finding& finding =
                out.add(texture.path.place, "the texture {} is not in the pack", quote(texture.path.text));
            refuses(finding, texture.path, vpfxOf(facts).jsonOf(texture).order.then(0));
            adviseOnMissingFile(finding, facts, texture.path.text, [&](const std::string& found) {
                return isResourcePath(found) ? std::optional(setString(texture.path.place, found)) : std::nullopt;
            });
            finding.help("add the file, or correct the path");
        }
        checkTextureOption(facts, texture, out, "filter", {"linear", "nearest"});
        checkTextureOption(facts, texture, out, "wrap", {"clamp", "repeat"});
    }
}

} // namespace

Rule invalidTexture() {
    return {.code = "F008",
            .name = "invalid-texture",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A texture's name, file, filter or wrap mode is wrong.",
            .inGame = notLoaded,
            .explanation =
                "A texture's name is made of letters, digits and `_`, and does not start with a digit. Its `path` must "
                "be in the pack, `filter` is `linear` or `nearest`, and `wrap` is `clamp` or `repeat`.",
            .example = twoPass({manifestFile, R"("filter": "nearest")", R"("filter": "cubic")"}),
            .check = checkInvalidTexture};
}

} // namespace vpfx::rules
