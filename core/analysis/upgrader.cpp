#include "core/analysis/upgrader.hpp"

#include "core/analysis/gate.hpp"
#include "core/analysis/picture_check.hpp"
#include "core/analysis/upgrade_source.hpp"
#include "core/analysis/upgrade_writer.hpp"
#include "core/convert/upgraded_effects.hpp"
#include "core/formats/minecraft/game_shaders.hpp"
#include "core/formats/minecraft/minecraft_format.hpp"
#include "core/formats/minecraft/resource_pack.hpp"
#include "core/text/escape.hpp"

namespace vpfx {

namespace {

using minecraft::Game;

class Upgrader {
public:
    Upgrader(const Archive& files, const Config& config, const minecraft::PackMeta& meta, PackInGame source,
             const Game& game, Workspace& workspace, const Cancel& cancel)
        : files_(files), config_(config), meta_(meta), source_(std::move(source)), game_(game), workspace_(workspace),
          cancel_(cancel), isInPlace_(UpgradeWriter::isInPlace(meta, game)) {}

    /// An effect that fails is left out, and the rest are upgraded again without it.
    Upgrade run() && {
        chooseEffects();
        while (!effects_.empty()) {
            Upgrade upgrade = attempt();
            if (leaveOutFailures(upgrade.change.after))
                continue;
            describe(upgrade);
            upgrade.notCarried.insert(upgrade.notCarried.begin(), leftOut_.begin(), leftOut_.end());
            return upgrade;
        }
        return {Change(files_), {}, leftOut_};
    }

private:
    [[nodiscard]] PackInGame read(const Archive& files, const Game& game) const {
        return {files, game, config_.limits, workspace_, cancel_};
    }

    void leaveOut(const std::string& id, const std::string& why) {
        leftOut_.push_back(fmt::format("{} was not upgraded: {}", quote(id), why));
        effects_.erase(id);
    }

    /// By `--effect`.
    [[nodiscard]] bool isChosen(const std::string& id) const {
        const std::string& chosen = config_.wanted.effect;
        return chosen.empty() || chosen == id || chosen == minecraft::ResourceId(id).path;
    }

    /// In a game that the pack claims already, only those that show signs of being written for another.
    void chooseEffects() {
        const std::optional<PackInGame> now = meta_.claims(game_) ? std::optional(read(files_, game_)) : std::nullopt;
        const std::map<std::string, const Entry*> found = minecraft::Resources(files_, meta_, game_).effects();
        std::vector<std::string> tooOld;
        for (const auto& [id, effect] : source_.effects) {
            const std::string newId = port::upgradedEffectId(id, game_);
            if (!isChosen(id) || (newId != id && found.contains(newId)))
                continue;
            if (now && now->effects.contains(newId) &&
                now->signsOfOtherVersion(newId) <= source_.signsOfOtherVersion(id) &&
                (now->obstacleOf(newId).empty() || isInPlace_))
                continue;
            if (effect->facts.pack.isTooOld) {
                tooOld.push_back(quote(id));
                continue;
            }
            effects_.emplace(id, &effect->facts);
            if (const std::string obstacle = source_.obstacleOf(id); !obstacle.empty())
                leaveOut(id, fmt::format("it has a fault in {} too. Mend {}, and upgrade again", source_.game->title(),
                                         obstacle));
        }
        if (!tooOld.empty())
            leftOut_.push_back(
                fmt::format("effects for 1.21.5 or older are not upgraded: {}. `vpfx-lint import` and then "
                            "`vpfx-lint export` can carry one over",
                            shorten(join(tooOld, ", "), 300)));
    }

    /// The range has no holes, so the pack comes to claim these too.
    [[nodiscard]] std::vector<const Game*> gamesBetween() const {
        std::vector<const Game*> games = minecraft::gamesBefore(game_);
        std::erase_if(games, [&](const Game* game) {
            return isInPlace_ || game->formats.first <= std::max(meta_.formats->last, source_.game->formats.last);
        });
        return games;
    }

    /// Gives the files that it wrote, with their gaps.
    port::NewPack writeFor(const Game& game) {
        std::vector<const Facts*> effects;
        effects.reserve(effects_.size());
        for (const auto& [id, facts] : effects_)
            effects.push_back(facts);
        const minecraft::Resources inOldGame(files_, meta_, *source_.game);
        const minecraft::Resources inNewGame(files_, meta_, game);
        const auto isTaken = [&](const std::string& name) {
            return files_.holds(inOldGame.nameOf(name)) || files_.holds(inNewGame.nameOf(name));
        };
        port::NewPack made = port::upgradeEffects(effects, game, isTaken);
        made.files = writer_->write(made.files, game);
        return made;
    }

    Upgrade attempt() {
        writer_.emplace(files_, meta_, *source_.game, game_, config_.limits);
        for (const Game* game : gamesBetween())
            writeFor(*game);
        const port::NewPack made = writeFor(game_);
        std::vector<std::string> gaps;
        for (const port::MarkedGap& gap : made.gaps())
            gaps.push_back(fmt::format("{}:{}: {}", gap.file, gap.line, gap.text));
        return {writer_->change, {}, std::move(gaps)};
    }

    /// Gives whether there were any.
    bool leaveOutFailures(const Archive& upgraded) {
        const std::size_t before = effects_.size();
        result_.emplace(read(upgraded, game_));
        differences_.clear();
        for (const auto& [id, old] : std::map(effects_)) {
            const std::string newId = port::upgradedEffectId(id, game_);
            if (!result_->effects.contains(newId)) {
                leaveOut(id,
                         fmt::format("with it the pack would be past a limit. See `vpfx-lint explain {}`", limitCode));
                continue;
            }
            const Facts& now = result_->effects.at(newId)->facts;
            if (const std::string obstacle = result_->obstacleOf(newId); !obstacle.empty())
                leaveOut(id, whyItFails(now, obstacle));
            else if (config_.deep)
                comparePictures(id, *old, now);
        }
        return effects_.size() < before;
    }

    [[nodiscard]] std::string whyItFails(const Facts& effect, const std::string& obstacle) const {
        for (const std::string& name : writer_->handMade) {
            if (isPartOf(effect, files_.file(name)->source.get()))
                return fmt::format("it has a file of its own for {} already, {}, which is never overwritten. Mend {}",
                                   game_.title(), name, obstacle);
        }
        return fmt::format("in {} it would have {}. Change that in the original, and upgrade again", game_.title(),
                           obstacle);
    }

    /// The new game's depth has the layers too. That alone does not make an effect one that treats them apart.
    void comparePictures(const std::string& id, const Facts& old, const Facts& now) {
        const auto shareIn = [&](double layers) {
            return shareThatDiffers(old, now, {{{"world.layers", {layers}}}}, config_.limits, workspace_, cancel_);
        };
        const bool losesLayers = now.pack.reading.effect != id && port::handlesLayersItself(old);
        const std::optional<double> share = shareIn(id == minecraft::outlineEffect ? 1 : 0);
        if (!share)
            differences_.push_back(fmt::format(
                "{} could not be drawn here in both games. Compare its pictures in the game itself", quote(id)));
        else if (*share > 0)
            differences_.push_back(
                fmt::format("{} draws {:.0f}% of the screen differently in {}. Compare the two games "
                            "with `vpfx-lint render`, and adjust the new files",
                            quote(id), std::ceil(*share * 100), game_.title()));
        else if (losesLayers && shareIn(1).value_or(0) > 0 && shareIn(layersWithoutDepth).value_or(0) > 0)
            leaveOut(id, fmt::format("it treats water, clouds or particles apart from the rest, and {} has only the "
                                     "finished picture. Take that part out, and upgrade again",
                                     game_.title()));
    }

    /// Those that the game itself uses, and that no effect of the pack's does.
    [[nodiscard]] std::vector<std::string> replacedShadersOfGame(const Archive& upgraded) const {
        const minecraft::Resources& now = minecraft::asResourcePack(result_->analysis->facts.pack).resources;
        const std::vector<minecraft::NamedFile> named = minecraft::filesNamedByEffects(upgraded, config_.limits);
        std::vector<std::string> names;
        const auto look = [&](const std::string& name) {
            const Stage stage = stageOf(name);
            const std::optional<minecraft::ResourceId> id =
                minecraft::idOfFile(name, minecraft::shadersFolder, extensionOf(stage));
            if (id && id->isGames() && (id->path.starts_with("core/") || minecraft::gamesShader(game_, *id, stage)) &&
                !writer_->isForNewerGames(name) && now.isSeen(name) &&
                !anyOf(named, [&](const minecraft::NamedFile& one) { return name.ends_with(one.fromRoot()); }))
                names.push_back(id->path + std::string(extensionOf(stage)));
        };
        for (const auto& [name, entry] : files_.entries)
            look(name);
        for (const auto& [name, file] : files_.unread)
            look(name);
        return names;
    }

    void describe(Upgrade& upgrade) const {
        std::vector<std::string> ids;
        for (const auto& [id, facts] : effects_) {
            const std::string newId = port::upgradedEffectId(id, game_);
            ids.push_back(newId == id ? quote(id) : fmt::format("{} (as {})", quote(id), quote(newId)));
            if (newId != id)
                upgrade.notCarried.push_back(
                    fmt::format("{} runs {} all the time, and on the player's hand too{}", game_.title(), quote(newId),
                                port::handlesLayersItself(*facts)
                                    ? ". Its layers for water, clouds and particles are empty there, since "
                                      "the screen has them already. Take out what looks for marks in them"
                                    : ""));
        }
        const bool isChanged = anyOf(upgrade.change.after.entries, [&](const auto& file) {
            return !files_.file(file.first) || files_.file(file.first)->text() != file.second.text();
        });
        if (isChanged)
            upgrade.done = fmt::format(
                "upgraded {} from {} to {}{}", shorten(join(ids, ", "), 600), source_.game->title(), game_.version,
                writer_->folders.empty() ? ""
                                         : fmt::format(". What differs from the older games' files is in `{}`",
                                                       join(writer_->folders, "`, `")));
        for (const Game* game : gamesBetween()) {
            const AnalysisPointer between = read(upgrade.change.after, *game).analysis;
            if (const auto obstacles = obstaclesIn(between->results, *between); !obstacles.empty())
                upgrade.notCarried.push_back(fmt::format("the pack now claims {} too, where it fails. Mend {}",
                                                         game->title(), named(obstacles.front())));
        }
        upgrade.notCarried.insert(upgrade.notCarried.end(), differences_.begin(), differences_.end());
        if (const std::vector<std::string> shaders = replacedShadersOfGame(upgrade.change.after); !shaders.empty())
            upgrade.notCarried.push_back(fmt::format(
                "these core shaders, and others that replace the game's own, were not upgraded: {}. If one fails in "
                "{}, the game switches off "
                "all resource packs. Upgrade them by hand, or move them into an overlay that ends at format {}",
                shorten(join(shaders, ", "), 600), game_.title(), source_.game->formats.last.major));
    }

    const Archive& files_;
    const Config& config_;
    const minecraft::PackMeta& meta_;
    const PackInGame source_;
    const Game& game_;
    Workspace& workspace_;
    const Cancel& cancel_;
    const bool isInPlace_;
    std::map<std::string, const Facts*> effects_;
    std::vector<std::string> leftOut_;

    // Of the last attempt.
    std::optional<PackInGame> result_;
    std::optional<UpgradeWriter> writer_;
    std::vector<std::string> differences_;
};

/// The files that the games before this one read, if the pack claims them.
std::function<bool(const std::string&)> filesOfOlderGames(const Archive& files, const Game& game,
                                                          const Limits& limits) {
    const minecraft::PackMeta meta(files, limits);
    std::set<std::string, std::less<>> roots;
    for (const Game* older : minecraft::gamesBefore(game))
        for (const std::string& root : meta.claims(*older) ? meta.rootsIn(*older) : std::vector<std::string>())
            roots.insert(root);
    return [roots](const std::string& file) { return roots.contains(minecraft::rootOf(file)); };
}

} // namespace

Upgrade upgradeOf(const Archive& files, const Config& config, const std::string& game, Workspace& workspace,
                  const Cancel& cancel) {
    Upgrade upgrade{Change(files)};
    if (&formatOf(files) != &minecraft::resourcePackFormat() || !files.opened())
        return upgrade;
    const Game& newer = minecraft::gameNamed(game);
    const minecraft::PackMeta meta(files, config.limits);
    const bool isListed = meta.document.object() && meta.document.errors.empty() &&
                          !anyOf(meta.faults, std::mem_fn(&minecraft::MetaFault::unlists));
    if (!isListed)
        upgrade.notCarried.emplace_back(
            "the pack was not upgraded, since pack.mcmeta has a fault. Mend M101, and upgrade again");
    else if (std::optional<PackInGame> source = gameWrittenFor(files, meta, newer, config.limits, workspace, cancel))
        upgrade = Upgrader(files, config, meta, std::move(*source), newer, workspace, cancel).run();
    upgrade.isReadByOlderGames = filesOfOlderGames(upgrade.change.after, newer, config.limits);
    return upgrade;
}

std::string gameToUpgradeTo(const Analysis& analysis) {
    const Facts& facts = analysis.facts;
    if (&facts.pack.format() != &minecraft::resourcePackFormat() || facts.pack.isTooOld)
        return "";
    const Game& game = minecraft::gameNamedOrNewest(facts.config.wanted.game);
    const std::optional<minecraft::FormatRange>& claimed = minecraft::asResourcePack(facts.pack).meta.formats;
    const auto isForOlderGame = [&](const JudgedReading* reading) {
        const minecraft::ResourcePack& pack = minecraft::asResourcePack(reading->facts.pack);
        const auto isSign = [](const Finding& finding) { return finding.rule->code == "M113"; };
        const bool isLeftBehind = !game.runs(pack.reading.effect) &&
                                  !pack.effects.contains(port::upgradedEffectId(pack.reading.effect, game));
        return pack.game.version == game.version && !pack.reading.effect.empty() &&
               (isLeftBehind || anyOf(reading->results.findings, isSign));
    };
    const bool isWorthIt =
        (claimed && claimed->last < game.formats.first) || anyOf(analysis.allReadings(), isForOlderGame);
    return isWorthIt && !minecraft::gamesBefore(game).empty() ? std::string(game.version) : "";
}

} // namespace vpfx
