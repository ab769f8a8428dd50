#include "rules/support/file_kinds.hpp"
#include "rules/support/missing_file.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void reportMissingMeta(const Facts& facts, Sink& out) {
    const std::string wanted(minecraft::metaFileName);
    Finding& finding = out.add(Place{}, "there is no {} at the top of the pack", wanted);
    if (const Lookalike& found = facts.lookalike(wanted); found.kind == Lookalike::Elsewhere)
        finding.help("it is inside {}: zip what that folder holds, and not the folder. `vpfx-lint pack FOLDER` does so",
                     quote(folderOf(found.name)));
    adviseOnMissingFile(finding, facts, wanted);
    finding.help(
        R"(add one beside `assets`, with `{{"pack": {{"description": "My look", "min_format": {0}, "max_format": {0}}}}}`)",
        resourcePackOf(facts).game.formats.last.major);
}

void checkPackNotListed(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    if (!pack.reading.isFirstOfGame)
        return;
    if (pack.archive.fault) {
        reportOpenFault(*pack.archive.fault, out);
    } else if (!pack.meta.file) {
        reportMissingMeta(facts, out);
    } else {
        checkStrictJson(*pack.meta.file, pack.meta.document, out);
        for (const minecraft::MetaFault& fault : pack.meta.faults)
            if (fault.unlists && fault.mattersTo(pack.game))
                report(out, fault);
    }
}

} // namespace

Rule packNotListed() {
    return {.code = "M101",
            .name = "pack-not-listed",
            .severity = Severity::Error,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "`pack.mcmeta` keeps the pack from being listed.",
            .inGame = notLoaded,
            .explanation = "A resource pack needs a `pack.mcmeta` at its top, which must be strict JSON and have a "
                           "`description` under `pack`. A fault in one of its overlays hides the whole pack too, and "
                           "so does a zip that the game cannot open.",
            .example = resourcePack({metaFile, R"("max_format": 97)", R"("max_format": 97,)"}),
            .check = checkPackNotListed,
            .mishap = Mishap::NotListed};
}

} // namespace vpfx::rules
