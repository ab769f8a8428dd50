#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

std::string numberOf(minecraft::FormatNumber format) {
    return format.minor == 0 ? std::to_string(format.major) : fmt::format("{}.{}", format.major, format.minor);
}

void reportOutOfRange(const Facts& facts, const minecraft::FormatRange& range, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    const minecraft::FormatNumber format = pack.game.formats.last;
    const bool isMeant =
        !facts.config.wanted.game.empty() || (range.first.major <= format.major && format.major <= range.last.major);
    const std::string advice =
        fmt::format("if the pack is for that game, let `min_format` and `max_format` take in {}", format.major);
    if (isMeant)
        out.add(pack.meta.formatsPlace, "{} has the format {}, which is outside this range", pack.game.title(),
                numberOf(format))
            .helpText(range.last < pack.game.formats.first ? advice + adviceOnUpgrade(pack) : advice);
    else
        out.add(pack.meta.formatsPlace,
                "no released game that vpfx-lint knows is in this range, so the pack is checked for {}",
                pack.game.title())
            .severity(Severity::Note)
            .helpText(advice);
}

void checkMarkedIncompatible(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    if (!pack.reading.isFirstOfGame)
        return;
    const auto marksIt = [&](const minecraft::MetaFault& fault) {
        return !fault.unlists && fault.mattersTo(pack.game);
    };
    if (const minecraft::MetaFault* fault = findIf(pack.meta.faults, marksIt))
        report(out, *fault);
    else if (pack.meta.formats && !pack.meta.claims(pack.game) && !pack.schema.isOfOlderGame)
        reportOutOfRange(facts, *pack.meta.formats, out);
}

} // namespace

Rule markedIncompatible() {
    return {.code = "M102",
            .name = "marked-incompatible",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "`pack.mcmeta` marks the pack incompatible with the games that it means.",
            .inGame = "the menu shows the pack in red, and the player must confirm it; it then loads unchanged",
            .explanation =
                "From format 65 on, a pack gives its range as `min_format` and `max_format`. One that starts at 64 or "
                "below needs `pack_format` and `supported_formats` too, and any other must not have "
                "`supported_formats`. It is only a note where the range has no released game in it.",
            .example = resourcePack({metaFile, R"("min_format": 97,)", R"("pack_format": 97,)"}),
            .check = checkMarkedIncompatible};
}

} // namespace vpfx::rules
