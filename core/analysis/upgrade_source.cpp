#include "core/analysis/upgrade_source.hpp"

#include "core/convert/upgraded_effects.hpp"

namespace vpfx {

namespace {

/// The less, the better the pack suits the game.
std::pair<std::size_t, std::size_t> misfitIn(const PackInGame& pack) {
    std::size_t broken = 0;
    std::size_t signs = 0;
    for (const auto& [id, effect] : pack.effects) {
        broken += pack.obstacleOf(id).empty() ? 0U : 1U;
        signs += pack.signsOfOtherVersion(id);
    }
    return {broken == pack.effects.size() ? npos : broken, signs};
}

} // namespace

bool isPartOf(const Facts& effect, const Source* file) {
    return file == effect.pack.graphFile->source.get() ||
           anyOf(effect.shaders.used, [&](const Shader& one) { return one.prepared.expansion.files.contains(file); });
}

PackInGame::PackInGame(const Archive& files, const minecraft::Game& version, const Limits& limits, Workspace& workspace,
                       const Cancel& cancel)
    : game(&version) {
    Config config;
    config.limits = limits;
    config.wanted.game = version.version;
    analysis = workspace.analyseText(files, config, cancel);
    for (const JudgedReading* reading : analysis->readingsInGame())
        if (const Reading& how = reading->facts.pack.reading; how.hasPasses && !how.effect.empty())
            effects.emplace(how.effect, reading);
}

std::string PackInGame::obstacleOf(const std::string& effect) const {
    const JudgedReading& reading = *effects.at(effect);
    const bool isWhole = port::canBeUpgraded(reading.facts);
    // An effect that the game never runs has no errors, and one for OpenGL may have only a warning.
    const auto stopsIt = [&](const Finding& finding) {
        const Severity severity = finding.details.severity.value_or(finding.rule->severity);
        return isPartOf(reading.facts, finding.origin.place.file) &&
               (severity == Severity::Error || (!isWhole && finding.rule->severity == Severity::Error));
    };
    if (const Finding* first = findIf(reading.results.findings, stopsIt)) {
        const Place& place = first->origin.place;
        return fmt::format("{} in {} ({})", first->rule->code, baseName(place.file->name()), first->message);
    }
    return isWhole ? "" : "a shader that cannot be checked (S117)";
}

std::size_t PackInGame::signsOfOtherVersion(const std::string& effect) const {
    constexpr auto codes = std::to_array<std::string_view>({"M105", "M107", "M113", "S119", "S120"});
    return static_cast<std::size_t>(std::ranges::count_if(
        effects.at(effect)->results.findings, [&](const Finding& finding) { return has(codes, finding.rule->code); }));
}

std::optional<PackInGame> gameWrittenFor(const Archive& files, const minecraft::PackMeta& meta,
                                         const minecraft::Game& newer, const Limits& limits, Workspace& workspace,
                                         const Cancel& cancel) {
    const std::vector<const minecraft::Game*> older = minecraft::gamesBefore(newer);
    const auto bestOf = [&](bool areClaimed) {
        // A range that reaches past what its author could try says only where it starts, and so does one that ends too
        // early.
        const bool isOpenEnded = areClaimed ? meta.claims(newer) : meta.formats && !meta.claims(newer);
        std::optional<PackInGame> best;
        std::pair<std::size_t, std::size_t> leastMisfit;
        for (const minecraft::Game* game : older) {
            if (meta.claims(*game) != areClaimed)
                continue;
            PackInGame pack(files, *game, limits, workspace, cancel);
            const bool isNoNews = best && isOpenEnded && meta.rootsIn(*game) == meta.rootsIn(*best->game);
            const auto misfit = misfitIn(pack);
            if (!best || misfit < leastMisfit || (misfit == leastMisfit && !isNoNews)) {
                best = std::move(pack);
                leastMisfit = misfit;
            }
        }
        return best;
    };
    const auto works = [](const std::optional<PackInGame>& pack) { return pack && misfitIn(*pack).first != npos; };
    std::optional<PackInGame> claimed = bestOf(true);
    if (works(claimed))
        return claimed;
    std::optional<PackInGame> other = bestOf(false);
    return works(other) ? other : claimed;
}

} // namespace vpfx
