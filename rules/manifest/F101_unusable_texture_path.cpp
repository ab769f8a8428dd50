#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnusableTexturePath(const Facts& facts, Sink& out) {
    for (const Texture& texture : facts.graph.textures()) {
        if (!texture.file)
            continue;
        const std::string& path = texture.path.text;
        const bool placed = path.starts_with("textures/") && path.ends_with(".png");
        if (placed && (isResourcePath(path) || !vpfxOf(facts).usage.textures.contains(texture.name.text)))
            continue;
        std::string better =
            asResourcePath(lower(path).starts_with("textures/") ? path : "textures/" + std::string(baseName(path)));
        better = better.substr(0, better.rfind('.')) + ".png";
        Finding& finding = out.add(texture.path.place, "the game cannot use a texture at {}: {}", quote(path),
                                   placed ? "it finds only paths made of a-z, 0-9 and _ . - /"
                                          : "the path must start with `textures/` and end in `.png`");
        finding.help("move the file to {}, and write that here", quote(better));
        if (equalIgnoringCase(path, better) && folderOf(path) == folderOf(better))
            finding.fixByRenaming(path, better, {setString(texture.path.place, better)});
    }
}

} // namespace

Rule unusableTexturePath() {
    return {.code = "F101",
            .name = "unusable-texture-path",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The game cannot use a texture at this path.",
            .inGame = notActivated,
            .explanation = "Every declared texture must lie under `textures/` and end in `.png`, in lower case. The "
                           "path of one that a pass reads may hold only a-z, 0-9, `_`, `.`, `-` and `/`.",
            .example = twoPass({manifestFile, "textures/grain.png", "grain.png"},
                               {{"grain.png", "textures/grain.png", "", ExampleEdit::Copy}}),
            .check = checkUnusableTexturePath};
}

} // namespace vpfx::rules
