#include "core/json/edits.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void checkScreenHidden(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    const std::vector<const BuiltinImage*> given = pack.game.imagesGivenTo(pack.reading.effect);
    for (const Target& target : pack.graph.targets()) {
        const std::string id = ResourceId(target.id.text).text();
        if (!anyOf(given, [&](const BuiltinImage* image) { return image->name == id; }))
            continue;
        Finding& finding = out.add(target.id.place, "declaring {} makes a new target, which hides {}",
                                   quote(target.id.text), id == minecraft::mainId ? "the screen" : "the game's own")
                               .help("remove it from `targets`: the game gives the effect that one by itself")
                               .fix("remove the declaration",
                                    removeChildren(*pack.effectJson.object()->find("targets"), {&pack.jsonOf(target)}),
                                    Safety::Unsafe, Hides::OtherFaults);
        for (const Code code : {Code::M109, Code::M110, Code::G105, Code::G106, Code::G111})
            spoilsPicture(finding).replaces(code);
    }
}

} // namespace

Rule screenHidden() {
    return {.code = "M112",
            .name = "screen-hidden",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Always,
            .summary = "A declared `main` hides the screen.",
            .inGame = "the effect reads and writes an empty target of its own, and the screen stays as it is",
            .explanation = "A name under `targets` always makes a new target, and an id with no namespace has "
                           "`minecraft`. The game's own targets are used without being declared.",
            .example = resourcePack({effectFile, R"("swap": {})", R"("swap": {}, "main": {})"}),
            .check = checkScreenHidden};
}

} // namespace vpfx::rules
