#include "core/edit/small_edits.hpp"
#include "core/formats/minecraft/readings.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

bool isForAnotherGame(const ResourcePack& pack, const std::string& id) {
    const auto runsIt = [&](const minecraft::Game* game) { return game->runs(id); };
    const auto isRunHere = [&](const auto& effect) { return pack.game.runs(effect.first); };
    return anyOf(minecraft::gamesMeantBy(pack.meta), runsIt) && anyOf(pack.effects, isRunHere);
}

std::string adviceOnDormant(const ResourcePack& pack, const std::string& id) {
    if (id == minecraft::transparencyEffect)
        return "from 26.3, name it `end_of_frame.json`, and let it read only `minecraft:main`, which has the whole "
               "world" +
               adviceOnUpgrade(pack);
    if (const ResourceId games(ResourceId(id).path); pack.game.runs(games.text()))
        return fmt::format("move it to {}", quote(games.fileIn(minecraft::effectsFolder, ".json")));
    return "make the pack one for 26.3, with `\"min_format\": 97`; or replace one of the game's own effects, such as "
           "`minecraft:transparency`. If a mod runs it, ignore this";
}

/// Files among the effects that no game takes for one.
void checkNamesOfEffects(const ResourcePack& pack, Sink& out) {
    for (const auto& [name, entry] : pack.archive.entries) {
        const std::optional<ResourceId> id = minecraft::idOfFile(name, minecraft::effectsFolder, ".json");
        const std::string root(minecraft::rootOf(name));
        if (!minecraft::idOfFile(lower(name), minecraft::effectsFolder, ".json"))
            continue;
        if (!id || !id->isValid())
            out.add(entry.place(), "the game ignores this effect, because of the characters in its path")
                .help("use only a-z, 0-9 and _ . - /");
        else if (pack.effects.empty() && pack.meta.section() && !root.empty() &&
                 !anyOf(pack.meta.overlays, [&](const minecraft::Overlay& overlay) { return overlay.root == root; }))
            out.add(entry.place(), "the game does not look in {}, which is no overlay", quote(root))
                .cause("no overlay " + root)
                .help("move `assets` to the top of the pack, or name the folder under `overlays` in pack.mcmeta");
    }
    for (const auto& [name, file] : pack.archive.unread)
        if (minecraft::idOfFile(name, minecraft::effectsFolder, ".json.txt"))
            out.add(Place{}, "the game ignores {}", quote(name))
                .help("let its name end in `.json`; Windows may be hiding the `.txt`");
}

void checkNeverRun(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    if (!pack.reading.isFirstOfGame)
        return;
    checkNamesOfEffects(pack, out);
    const bool isOneChosen = !facts.config.wanted.effect.empty() || facts.config.wanted.wantsOneEffect;
    for (const auto& [id, file] : pack.effects) {
        if (pack.game.runs(id) || (isOneChosen && id != pack.reading.effect) || isForAnotherGame(pack, id))
            continue;
        const std::string advice = adviceOnDormant(pack, id);
        out.add(pointAt(*file->source, 0), "the game never runs the effect {}", quote(id))
            .cause(advice)
            .inGame(fmt::format("nothing happens in {}, unless a mod runs it", pack.game.title()))
            .helpText(advice);
    }
}

} // namespace

Rule neverRun() {
    return {.code = "M111",
            .name = "never-run",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "The game never runs this effect.",
            .inGame = "nothing happens, unless a mod runs it",
            .explanation = "To 26.2 the game runs only its own effects: `transparency`, `entity_outline`, `creeper`, "
                           "`spider`, `invert` and `blur`. From 26.3 it runs `end_of_frame` all the time and any other "
                           "by `/posteffect`, but never `transparency`. An effect that is for another of the pack's "
                           "games is not reported if this game has one of its own.",
            .example =
                resourcePack({"assets/minecraft/post_effect/transparency.json", effectFile, "", ExampleEdit::Copy}),
            .check = checkNeverRun};
}

} // namespace vpfx::rules
