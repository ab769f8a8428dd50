#include "core/formats/minecraft/readings.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <algorithm>
#include <functional>

namespace vpfx::minecraft {

namespace {

std::vector<const Game*> newestFirst(const std::function<bool(const Game&)>& isWanted) {
    std::vector<const Game*> wanted;
    for (const Game& game : games())
        if (isWanted(game))
            wanted.insert(wanted.begin(), &game);
    return wanted;
}

std::vector<const Game*> backEndsOf(std::string_view version) {
    return newestFirst([&](const Game& game) { return game.version == version; });
}

/// Those that the game runs come first, and of those the one that it runs all the time.
std::vector<std::string> effectsIn(const Archive& files, const PackMeta& meta, const Game& game) {
    std::vector<std::string> ids;
    for (const auto& [id, file] : Resources(files, meta, game).effects())
        ids.push_back(id);
    std::ranges::stable_sort(ids, {}, [&](const std::string& id) {
        return std::pair(!game.runs(id), id != everyFrameEffect && id != transparencyEffect);
    });
    return ids;
}

/// The effects that one game finds.
struct GameEffects {
    const Game* game;
    std::vector<std::string> ids;

    [[nodiscard]] bool runs(const std::string& id) const { return has(ids, id) && game->runs(id); }
};

std::string listed(const std::vector<std::string>& ids) {
    return shorten(join(ids, ", "), 1500);
}

std::vector<std::string> allEffectsOf(const std::vector<GameEffects>& judged) {
    std::vector<std::string> all;
    for (const GameEffects& one : judged)
        std::ranges::copy_if(one.ids, std::back_inserter(all), [&](const std::string& id) { return !has(all, id); });
    return all;
}

/// An id without a namespace may mean the only effect with that path. Empty if it means none.
std::string effectMeantBy(const std::string& written, const std::vector<std::string>& all) {
    if (std::string id = ResourceId(written).text(); has(all, id))
        return id;
    const auto hasPath = [&](const std::string& id) { return ResourceId(id).path == written; };
    return std::ranges::count_if(all, hasPath) == 1 ? *findIf(all, hasPath) : "";
}

std::string effectNamed(const std::string& written, const std::vector<std::string>& all) {
    if (std::string id = effectMeantBy(written, all); !id.empty())
        return id;
    throw Failure("--effect: the pack has no effect {}; {}", quote(written),
                  didYouMean(nearest(ResourceId(written).text(), all),
                             all.empty() ? "it has none for this game" : "use one of " + listed(all)));
}

/// Empty if the game finds none.
std::string theOnlyEffectOf(const GameEffects& newest) {
    std::vector<std::string> run;
    std::ranges::copy_if(newest.ids, std::back_inserter(run), [&](const std::string& id) { return newest.runs(id); });
    const std::vector<std::string>& choices = run.empty() ? newest.ids : run;
    if (choices.size() > 1)
        throw Failure("the pack has {} effects. Choose one with --effect: {}", choices.size(), listed(choices));
    return choices.empty() ? "" : choices.front();
}

std::vector<GameEffects> effectsOfEachGame(const Archive& files, const PackMeta& meta, const std::string& chosenGame) {
    const bool testsDevice =
        anyOf(files.entries, [](const auto& entry) { return contains(entry.second.text(), "RENDERPEARL_"); });
    std::vector<GameEffects> judged;
    for (const Game* game : chosenGame.empty() ? gamesMeantBy(meta) : backEndsOf(gameNamed(chosenGame).version))
        if (testsDevice || !game->isOnlyOtherMacros)
            judged.push_back({game, effectsIn(files, meta, *game)});
    return judged;
}

} // namespace

std::vector<const Game*> gamesMeantBy(const PackMeta& meta) {
    std::vector<const Game*> claimed =
        newestFirst([&](const Game& game) { return game.isReleased && meta.claims(game); });
    if (!claimed.empty())
        return claimed;
    if (!meta.formats)
        return backEndsOf(newestReleasedGame().version);
    const Game* next =
        findIf(games(), [first = meta.formats->first](const Game& game) { return game.formats.last >= first; });
    return backEndsOf((next ? *next : games().back()).version);
}

std::vector<Reading> readingsOfResourcePack(const Archive& files, const ReadingChoice& choice, const Limits& limits) {
    const PackMeta meta(files, limits);
    std::vector<GameEffects> judged = effectsOfEachGame(files, meta, choice.game);
    if (const auto* crowded = findIf(judged, [&](const GameEffects& one) { return one.ids.size() > limits.effects; }))
        return {{crowded->game}}; // which its reader tells of
    std::string only = choice.effect.empty() || !files.opened() ? "" : effectNamed(choice.effect, allEffectsOf(judged));
    if (only.empty() && choice.wantsOneEffect) {
        const GameEffects* running =
            findIf(judged, [](const GameEffects& one) { return !one.ids.empty() && one.runs(one.ids.front()); });
        only = theOnlyEffectOf(running ? *running : judged.front());
    }
    const auto anyRuns = [&](const std::string& id) {
        return anyOf(judged, [&](const GameEffects& one) { return one.runs(id); });
    };
    // An effect that was asked for is judged in the games that run it, or failing those in the ones that find it.
    const bool isRun = anyRuns(only);
    if (!choice.effect.empty() && !only.empty())
        std::erase_if(judged, [&](const GameEffects& one) { return isRun ? !one.runs(only) : !has(one.ids, only); });
    const std::string first = choice.firstEffect.empty() ? "" : effectMeantBy(choice.firstEffect, allEffectsOf(judged));
    // The first is the one that is drawn: the newest that runs it.
    const std::string& drawn = only.empty() ? first : only;
    std::stable_partition(judged.begin(), judged.end(), [&](const GameEffects& one) {
        return drawn.empty() ? !one.ids.empty() && one.runs(one.ids.front()) : one.runs(drawn);
    });
    std::vector<Reading> readings;
    for (GameEffects& one : judged) {
        std::erase_if(one.ids, [&](const std::string& id) { return !only.empty() && id != only; });
        std::stable_partition(one.ids.begin(), one.ids.end(), [&](const std::string& id) { return id == first; });
        if (one.ids.empty())
            readings.push_back({one.game});
        // A mod may run what no game does, but none gives `transparency` the layers that it needs.
        for (const std::string& id : one.ids)
            readings.push_back({one.game, id, id == one.ids.front(),
                                one.runs(id) || (!anyRuns(id) && (id != transparencyEffect || id == only))});
    }
    return readings;
}

} // namespace vpfx::minecraft
