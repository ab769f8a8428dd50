#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkSkippedByAuto(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    if (!pack.manifest)
        return;
    const auto check = [&](const Place& place, std::string_view text) {
        const std::string folded = lower(text);
        if (const auto* word =
                findIf(pack.mod.autoSkipWords, [&](std::string_view one) { return contains(folded, one); }))
            out.add(place, "automatic selection skips this pack, because {} contains `{}`", quote(text), *word)
                .cause("skipped by auto")
                .helpText(place.file ? "reword it" : "rename the zip");
    };
    for (const std::string_view key : {"pack_id", "name", "description"})
        if (const Node* field = pack.manifest->string(key))
            check(field->place(), field->text);
    eachObject(facts, Shape::Metadata, [&](const KnownObject& metadata) {
        if (const Node* tags = metadata.node->find("tags", Type::Array))
            for (const Node& tag : tags->children)
                check(tag.place(), tag.text);
    });
    check({}, pack.archive.fileName);
}

} // namespace

Rule skippedByAuto() {
    return {.code = "F108",
            .name = "skipped-by-auto",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Automatic selection would skip this pack.",
            .inGame = "the pack runs only if the player picks it by hand",
            .explanation = "By default the mod picks a pack by itself, and passes over any that looks like a test: one "
                           "whose id, name, description, tags or file name contains a word such as `error`, `broken` "
                           "or `missing`, even inside a longer word.",
            .example = onePass({manifestFile, R"("name": "Demo")", R"("name": "Night Terror")"}),
            .check = checkSkippedByAuto};
}

} // namespace vpfx::rules
