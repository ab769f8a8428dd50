#include "core/engine/pack_report.hpp"

#include "core/engine/merged_fix.hpp"
#include "core/engine/render_summary.hpp"
#include "core/engine/selection.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx {

namespace {

constexpr std::size_t mostRelated = 5;

void addRelated(Diagnostic& result, const Shown& shown) {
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
    for (const Related& related : finding.said.related)
        add(related.where, related.message, Relation::Other);
    std::set<Spot> places{finding.origin.place};
    for (const Finding* other : shown.alike)
        if (places.insert(other->origin.place).second)
            add(other->origin.place, other->said.keepsMessage ? other->message : "the same mistake",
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
void addChoiceFlags(std::vector<std::string>& flags, const Settings& settings, const Edition* edition) {
    const bool isVariant = edition && !edition->variant.empty();
    if (isVariant || settings.variant)
        flags.insert(flags.end(), {"--variant", isVariant ? edition->variant : settings.variant->name});
    Choices choices = settings.choices;
    if (edition && !isVariant)
        choices.push_back(edition->choices.front());
    for (const Choice& choice : choices)
        flags.insert(flags.end(), {"--set", spelledOut({choice})});
}

Diagnostic resolve(const Shown& shown, const Facts& facts) {
    const Pack& pack = facts.pack;
    const Edition* edition = shown.editions.empty() ? nullptr : shown.editions.front();
    constexpr std::size_t longestMessage = 1200;
    const Finding& finding = *shown.finding;
    const Place& place = finding.origin.place;
    Diagnostic result;
    result.code = finding.rule->code;
    result.severity = shown.severity;
    result.stopsGame = finding.stopsGame() || anyOf(shown.alike, std::mem_fn(&Finding::stopsGame));
    result.message = printable(shorten(finding.message, longestMessage) + whenItShows(shown.editions));
    result.help = printable(shorten(finding.said.help, longestMessage));
    result.inGame = finding.said.inGame.empty() ? finding.rule->inGame : finding.said.inGame;
    result.twin = finding.said.twin;
    result.witness = finding.said.witness;
    if (result.witness)
        addChoiceFlags(result.witness->sceneFlags, facts.settings, edition);
    if (edition) {
        result.variant = edition->variant;
        for (const Choice& choice : edition->choices)
            result.settings[choice.name] = choice.value;
    }
    result.where = locate(place);
    result.pointer = pack.pointerTo(place);
    addRelated(result, shown);
    result.fix = mergedFix(shown);
    for (const Fix& other : finding.said.otherFixes) {
        LocatedFix& fix = result.otherFixes.emplace_back(locateFix(other));
        fix.mends = {finding.mark()};
        fix.mendsError = finding.ownSeverity() == Severity::Error;
    }
    return result;
}

/// Keeps the verdict and the most severe findings, and says how many went.
std::optional<Diagnostic> applyCap(std::vector<Shown>& shown, const Judgement& judgement, std::size_t most) {
    if (shown.size() <= most)
        return std::nullopt;
    std::vector<Shown*> ranked;
    ranked.reserve(shown.size());
    for (Shown& one : shown)
        ranked.push_back(&one);
    const auto rank = [&](const Shown* one) { return std::pair(one->finding == judgement.verdict, one->severity); };
    std::stable_sort(ranked.begin(), ranked.end(), [&](const Shown* a, const Shown* b) { return rank(a) > rank(b); });
    Diagnostic notice;
    notice.code = limitCode;
    notice.severity = ranked[most]->severity;
    notice.message = fmt::format("too many findings: {} more not shown", shown.size() - most);
    notice.help = "fix these and run again, or raise `findings` under [limits] in vpfx-lint.toml";
    for (std::size_t at = most; at < ranked.size(); ++at)
        ranked[at]->finding = nullptr;
    std::erase_if(shown, [](const Shown& one) { return !one.finding; });
    return notice;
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

PackReport makeReport(const Judgement& judgement, const Facts& facts, const Settings& settings) {
    PackReport report;
    report.isZip = facts.pack.archive.isZip();
    report.manifestFile = facts.pack.format().manifestFile;
    report.failures = judgement.failures;
    if (facts.editions)
        for (const Edition& edition : facts.editions->tried)
            for (const std::string& failure : edition.judgement.failures)
                if (!has(report.failures, failure))
                    report.failures.push_back(failure);
    const bool beforeShaders = judgement.verdict && *judgement.verdict->order < facts.pack.profile.shaderLoading;
    if (!facts.pack.limit && (!facts.shaders.sizeLimit || beforeShaders)) {
        report.accepts = !judgement.verdict;
        report.loaderCode = judgement.verdict ? judgement.verdict->rule->code : "";
    }
    std::vector<Shown> shown = selectFindings(judgement, facts, settings);
    const std::optional<Diagnostic> notice = applyCap(shown, judgement, settings.limits.findings);
    for (const Shown& one : shown)
        report.diagnostics.push_back(resolve(one, facts));
    if (notice)
        report.diagnostics.push_back(*notice);
    for (const Shader& shader : facts.shaders.used)
        report.timings.push_back(timingOf(shader));
    if (facts.rendering)
        report.render = summarise(*facts.rendering, facts);
    return report;
}

} // namespace vpfx
