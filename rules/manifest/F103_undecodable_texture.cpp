#include "core/image/png.hpp"
#include "rules/support/common.hpp"
#include "rules/support/file_kinds.hpp"

namespace vpfx::rules {

namespace {

void checkUndecodableTexture(const Facts& facts, Sink& out) {
    for (const Texture& texture : facts.graph.textures()) {
        if (!texture.file)
            continue;
        const std::string_view error = facts.textures.errorOf(*texture.file);
        if (error.empty() && !texture.file->unreadable)
            continue;
        const std::string_view kind = recognise(texture.file->text());
        const std::string what = whatIsWrongWith(*texture.file, error);
        Finding& finding = out.add(texture.path.place, "{} {}", quote(texture.path.text), what)
                               .replaces(Code::Z107, texture.file->place());
        if (!lower(texture.path.text).ends_with(".png"))
            finding.replaces(Code::F101, texture.path.place);
        finding.helpText(contains(kind, "LFS") ? "run `git lfs pull` to fetch the real picture"
                                               : "export it from an image editor as a PNG file under textures/");
    }
}

} // namespace

Rule undecodableTexture() {
    return {.code = "F103",
            .name = "undecodable-texture",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A texture is not a PNG that can be decoded.",
            .inGame = notActivated,
            .explanation =
                "The game reads PNG only, and decodes every declared texture whether it is used or not. Renaming a "
                "JPEG does not convert it. A checkout without Git LFS holds small text files in place of pictures.",
            .example = twoPass({"textures/grain.png", "A PNG picture.", "GIF89a", ExampleEdit::Write}),
            .check = checkUndecodableTexture};
}

} // namespace vpfx::rules
