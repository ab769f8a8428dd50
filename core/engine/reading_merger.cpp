#include "core/engine/reading_merger.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace vpfx {

namespace {

std::vector<const Profile*> oldestFirst(const Format& format, const std::function<bool(const Profile*)>& isWanted) {
    std::vector<const Profile*> games = format.profiles();
    std::erase_if(games, std::not_fn(isWanted));
    return games;
}

} // namespace

/// At one spot, two messages of one game are two mistakes, as when two passes lack an input. The messages of two games
/// may differ for one mistake, and so may those that tell of values which a run saw.
ReadingMerger::Mistake& ReadingMerger::mistakeFor(const Profile& game, const ShownFinding& found) {
    const Finding& finding = *found.finding;
    const Place& place = finding.origin.place;
    const bool isOneForFile = finding.details.cause == Cause{std::string(finding.rule->code), Place{place.file}};
    const Spot spot{finding.rule->code, place.file ? std::string_view(place.file->name()) : "",
                    isOneForFile ? npos : place.span.value_or(Span{}).begin,
                    place.span ? std::string_view() : finding.message};
    Mistake* unshownHere = nullptr;
    for (auto [entry, end] = bySpot_.equal_range(spot); entry != end; ++entry) {
        Mistake& known = *entry->second;
        const auto here = known.games.find(&game);
        const bool isShownHere = here != known.games.end();
        const std::string_view message = isShownHere ? here->second.message : known.shown.finding->message;
        if (message == finding.message || (isShownHere && finding.details.witness))
            return known;
        if (!isShownHere && !unshownHere)
            unshownHere = &known;
    }
    return unshownHere ? *unshownHere : *bySpot_.emplace(spot, &mistakes_.emplace_back(Mistake{found}))->second;
}

void ReadingMerger::add(const Profile& game, std::vector<ShownFinding> shown) {
    if (!has(games_, &game))
        games_.push_back(&game);
    for (ShownFinding& found : shown) {
        Mistake& mistake = mistakeFor(game, found);
        InGame& here =
            mistake.games.try_emplace(&game, InGame{found.severity, false, found.finding->message}).first->second;
        here.severity = std::max(here.severity, found.severity);
        here.stopsGame = here.stopsGame || found.stopsGame;
        if (found.severity > mistake.shown.severity)
            mistake.shown = std::move(found);
    }
}

void ReadingMerger::settle(Mistake& mistake) const {
    ShownFinding& shown = mistake.shown;
    // Other values are tried in the newest game alone, and past a limit the other games are not tried at all.
    if (!shown.editions.empty() || shown.finding->rule->code == limitCode)
        return;
    const auto showsInFull = [&](const Profile* game) {
        return mistake.games.contains(game) && mistake.games.at(game).severity == shown.severity;
    };
    const auto stops = [&](const Profile* game) {
        return mistake.games.contains(game) && mistake.games.at(game).stopsGame;
    };
    shown.stopsGame =
        shown.finding->details.freezesGame || anyOf(games_, [&](const Profile* game) {
            return allOf(games_, [&](const Profile* one) { return one->version != game->version || stops(one); });
        });
    if (allOf(games_, showsInFull))
        return;
    shown.severity = std::min(shown.severity, Severity::Warning);
    const auto shows = [&](const Profile* game) {
        return mistake.games.contains(game) && mistake.games.at(game).severity >= shown.severity;
    };
    if (!allOf(games_, shows))
        shown.games = oldestFirst(*games_.front()->format, shows);
}

std::vector<ShownFinding> ReadingMerger::merged() && {
    std::vector<ShownFinding> shown;
    for (Mistake& mistake : mistakes_) {
        settle(mistake);
        shown.push_back(std::move(mistake.shown));
    }
    return shown;
}

std::string describeGames(const std::vector<const Profile*>& games, const std::vector<const Profile*>& judged) {
    std::vector<std::string> parts;
    for (const Profile* game : games) {
        const bool isWholeVersion =
            allOf(judged, [&](const Profile* one) { return one->version != game->version || has(games, one); });
        std::string part =
            isWholeVersion ? std::string(game->version) : fmt::format("{} on {}", game->version, game->backEnd);
        if (!has(parts, part))
            parts.push_back(std::move(part));
    }
    const std::string last = parts.back();
    parts.pop_back();
    return "Minecraft " + (parts.empty() ? last : join(parts, ", ") + " and " + last);
}

std::vector<const Profile*> gamesOf(const Facts& facts) {
    return oldestFirst(facts.pack.format(), [&](const Profile* game) {
        return game == &facts.pack.profile ||
               anyOf(facts.others, [&](const auto& other) { return game == &other->facts.pack.profile; });
    });
}

} // namespace vpfx
