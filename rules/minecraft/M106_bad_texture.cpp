#include "core/image/png.hpp"
#include "rules/minecraft/respelling.hpp"
#include "rules/support/file_kinds.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void adviseOnLocation(Finding& finding, const ResourcePack& pack, const Texture& texture) {
    ResourceId id(texture.name.text);
    if (id.path.ends_with(".png"))
        id.path = withoutExtension(id.path);
    for (const std::string_view folder : {"textures/", "effect/"})
        if (id.path.starts_with(folder))
            id.path.erase(0, folder.size());
    const std::string file = pack.resources.nameOf(id.fileIn(minecraft::texturesFolder, ".png"));
    if (pack.archive.holds(file))
        finding.help("the game adds `textures/effect/` and `.png` by itself: write {}", quote(id.text()))
            .fix("write " + quote(id.text()), {setString(texture.name.place, id.text())}, Safety::Unsafe);
}

void reportMissingTexture(const Facts& facts, const Texture& texture, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    Finding& finding = out.add(texture.name.place, "the texture {} is not in the pack", quote(texture.name.text));
    adviseOnLocation(finding, pack, texture);
    if (finding.details.help.empty())
        adviseOnMissingFile(finding, facts, texture.path.text,
                            respellAsId(pack, texture.name.place, minecraft::texturesFolder, ".png"));
    if (finding.details.fix) // the picture changes
        finding.details.fix->safe = false;
    finding.help("add {}, or correct the id", quote(texture.path.text));
}

void checkBadTexture(const Facts& facts, Sink& out) {
    for (const Texture& texture : facts.graph.textures()) {
        if (!texture.file)
            reportMissingTexture(facts, texture, out);
        else if (const std::string_view error = facts.textures.errorOf(*texture.file);
                 !error.empty() || texture.file->unreadable)
            out.add(texture.name.place, "{} {}", quote(texture.path.text), whatIsWrongWith(*texture.file, error))
                .replaces(Code::Z107, texture.file->place())
                .helpText(contains(recognise(texture.file->text()), "LFS")
                              ? "run `git lfs pull` to fetch the real picture"
                              : "export it from an image editor as a PNG file");
    }
}

} // namespace

Rule badTexture() {
    return {.code = "M106",
            .name = "bad-texture",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A texture is missing, or is no PNG.",
            .inGame = "the shader reads the game's pattern of magenta and black",
            .explanation = "The `location` `demo:paper` names `assets/demo/textures/effect/paper.png`. The game adds "
                           "the folder and the ending by itself, and reads nothing but PNG.",
            .example = resourcePack({effectFile, "demo:paper", "demo:papre"}),
            .check = checkBadTexture};
}

} // namespace vpfx::rules
