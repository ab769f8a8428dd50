#include "core/engine/pack_report.hpp"

#include "core/engine/merged_fix.hpp"
#include "core/engine/reading_merger.hpp"
#include "core/engine/render_summary.hpp"
#include "core/engine/selection.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx {

namespace {

constexpr std::size_t mostRelated = 5;

void addRelated(Diagnostic& result, const ShownFinding& shown) {
    const Finding& finding = *shown.finding;
    for (const IncludeLink* link = finding.origin.chain.get(); link; link = link->outer.get())
        result.related.push_back({locate(link->directive), "included from here", Relation::Include});
    const std::size_t most = result.related.size() + mostRelated;
    const auto add = [&](const Place& place, std::string_view message, Relation kind) {
        if (result.related.size() < most)
            result.related.push_back({locate(place), printable(message), kind});
        else
            ++result.moreRelated;
    };
    for (const Related& related : finding.details.related)
        add(related.where, related.message, Relation::Other);
    std::set<PlaceStart> places{finding.origin.place};
    for (const Finding* other : shown.alike)
        if (places.insert(other->origin.place).second)
            add(other->origin.place, other->details.keepsMessage ? other->message : "the same mistake",
                Relation::SameMistake);
}

/// " (with QUALITY=0, or in the variant `low`)".
std::string whenItShows(const std::vector<const Edition*>& editions) {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> parts;
    for (const Edition* edition : std::span(editions).first(std::min(editions.size(), mostNamed)))
        parts.push_back(edition->variant.empty() ? "with " + shorten(spelledOut(edition->choices), 100)
                                                 : "in the variant " + quote(edition->variant));
    if (editions.size() > mostNamed)
        parts.push_back(fmt::format("in {} more", editions.size() - mostNamed));
    return parts.empty() ? "" : " (" + join(parts, ", or ") + ")";
}

/// What makes another command read the pack as it was read for this finding.
void addChoiceFlags(std::vector<std::string>& flags, const Config& config, const Edition* edition) {
    const bool isVariant = edition && !edition->variant.empty();
    if (isVariant || config.variant)
        flags.insert(flags.end(), {"--variant", isVariant ? edition->variant : config.variant->name});
    Choices choices = config.choices;
    if (edition && !isVariant)
        choices.push_back(edition->choices.front());
    for (const Choice& choice : choices)
        flags.insert(flags.end(), {"--set", spelledOut({choice})});
}

/// What makes another command read the same effect in the same game.
void addReadingFlags(std::vector<std::string>& flags, const Pack& pack, const Facts& first) {
    const Config& config = first.config;
    if (pack.profile.version != first.pack.profile.version ||
        (!config.wanted.game.empty() && !pack.profile.version.empty()))
        flags.insert(flags.end(), {"--game", std::string(pack.profile.version)});
    if (!pack.graph.passes.empty() && !pack.graph.passes.front().effect.empty())
        flags.insert(flags.end(), {"--effect", pack.reading.effect});
}

std::string inGameOf(const Finding& finding, const Pack& pack) {
    if (!finding.details.inGame.empty())
        return finding.details.inGame;
    const Mishap mishap = finding.details.mishap == Mishap::None ? finding.rule->mishap : finding.details.mishap;
    const std::string outcome = mishap == Mishap::None ? "" : pack.outcomeOf(mishap);
    return outcome.empty() ? std::string(finding.rule->inGame) : outcome;
}

Diagnostic resolve(const ShownFinding& shown, const Facts& facts) {
    const Pack& pack = shown.reading->pack;
    const Edition* edition = shown.editions.empty() ? nullptr : shown.editions.front();
    constexpr std::size_t longestMessage = 1200;
    const Finding& finding = *shown.finding;
    const Place& place = finding.origin.place;
    Diagnostic result;
    result.code = finding.rule->code;
    result.severity = shown.severity;
    result.stopsGame = shown.stopsGame;
    result.games = versionsOf(shown.games);
    result.isOfOtherReading = &pack != &facts.pack;
    const std::string where = shown.games.empty() ? "" : " (in " + describeGames(shown.games, gamesOf(facts)) + ")";
    result.message = printable(shorten(finding.message, longestMessage) + whenItShows(shown.editions) + where);
    result.help = printable(shorten(finding.details.help, longestMessage));
    result.inGame = inGameOf(finding, pack);
    result.twin = finding.details.twin;
    result.witness = finding.details.witness;
    if (result.witness) {
        addChoiceFlags(result.witness->sceneFlags, facts.config, edition);
        addReadingFlags(result.witness->sceneFlags, pack, facts);
    }
    if (edition) {
        result.variant = edition->variant;
        for (const Choice& choice : edition->choices)
            result.settings[choice.name] = choice.value;
    }
    for (const Edition* one : shown.editions)
        if (one->variant.empty())
            result.valuesThatShow.emplace(one->choices.front().name, one->choices.front().value);
    result.where = locate(place);
    result.pointer = pack.pointerTo(place);
    addRelated(result, shown);
    result.fix = mergedFix(shown);
    for (const Fix& other : finding.details.otherFixes) {
        LocatedFix& fix = result.otherFixes.emplace_back(locateFix(other));
        fix.mends = {finding.mark()};
        fix.mendsError = finding.ownSeverity() == Severity::Error;
    }
    return result;
}

/// Keeps the verdict and the most severe findings, and says how many went.
std::optional<Diagnostic> applyCap(std::vector<ShownFinding>& shown, const RuleResults& results, std::size_t most) {
    if (shown.size() <= most)
        return std::nullopt;
    std::vector<ShownFinding*> ranked;
    ranked.reserve(shown.size());
    for (ShownFinding& one : shown)
        ranked.push_back(&one);
    const auto rank = [&](const ShownFinding* one) {
        return std::pair(one->finding == results.verdict, one->severity);
    };
    std::stable_sort(ranked.begin(), ranked.end(),
                     [&](const ShownFinding* a, const ShownFinding* b) { return rank(a) > rank(b); });
    Diagnostic notice;
    notice.code = limitCode;
    notice.severity = ranked[most]->severity;
    notice.message = fmt::format("too many findings: {} more not shown", shown.size() - most);
    notice.help = "fix these and run again, or raise `findings` under [limits] in vpfx-lint.toml";
    for (std::size_t at = most; at < ranked.size(); ++at)
        ranked[at]->finding = nullptr;
    std::erase_if(shown, [](const ShownFinding& one) { return !one.finding; });
    return notice;
}

void addFailures(PackReport& report, const RuleResults& results, const Facts& facts) {
    const auto addAll = [&](const RuleResults& from) {
        for (const std::string& failure : from.failures)
            if (!has(report.failures, failure))
                report.failures.push_back(failure);
    };
    addAll(results);
    if (facts.editions)
        for (const Edition& edition : facts.editions->tried)
            addAll(edition.results);
}

ShaderTiming timingOf(const Shader& shader) {
    constexpr auto states =
        std::to_array<std::string_view>({"compiled", "failed", "out of time", "out of memory", "crashed"});
    const CompileResult* result = shader.result();
    if (!result)
        return {shader.file.name(), "skipped", shader.prepareSeconds, 0, "none"};
    const bool cached = shader.ticket.cached();
    return {shader.file.name(), states[result->state], shader.prepareSeconds, cached ? 0 : result->seconds,
            cached ? "hit" : "miss"};
}

} // namespace

PackReport makeReport(const RuleResults& results, const Facts& facts, const Config& config,
                      const FindingFilter& isWanted) {
    PackReport report;
    report.kind = facts.pack.format().name;
    report.games = versionsOf(gamesOf(facts));
    report.isZip = facts.pack.archive.isZip();
    report.manifestFile = facts.pack.format().manifestFile;
    addFailures(report, results, facts);
    for (const std::shared_ptr<const JudgedReading>& other : facts.others)
        addFailures(report, other->results, other->facts);
    const bool beforeShaders = results.verdict && *results.verdict->order < facts.pack.profile.shaderLoading;
    if (facts.pack.profile.hasValidator && !facts.pack.limit && (!facts.shaders.sizeLimit || beforeShaders)) {
        report.accepts = !results.verdict;
        report.loaderCode = results.verdict ? results.verdict->rule->code : "";
    }
    std::vector<ShownFinding> shown = selectFindings(results, facts, config, isWanted);
    const std::optional<Diagnostic> notice = applyCap(shown, results, config.limits.findings);
    for (const ShownFinding& one : shown)
        report.diagnostics.push_back(resolve(one, facts));
    if (notice)
        report.diagnostics.push_back(*notice);
    for (const Shader& shader : facts.shaders.used)
        if (!shader.isGames())
            report.timings.push_back(timingOf(shader));
    if (facts.rendering)
        report.render = summarise(*facts.rendering, facts);
    return report;
}

} // namespace vpfx
