#include "core/engine/selection.hpp"

#include "core/engine/reading_merger.hpp"
#include "core/text/strings.hpp"

#include <set>
#include <utility>

namespace vpfx {

namespace {

/// Reads each line once, however many findings lie under it.
class IgnoreComments {
public:
    bool hide(const Place& place, std::string_view code) {
        if (!place.span || place.file->name().ends_with(".json") || place.file->lineNumber(place.span->begin) < 2)
            return false;
        const Span above = place.file->lineAt(place.file->wholeLineAt(place.span->begin).begin - 1);
        const auto [codes, fresh] = lines_.try_emplace(Place{place.file, above});
        if (fresh)
            codes->second = ignoredByComment(above.of(place.file->text()));
        return anyOf(codes->second, [&](std::string_view prefix) { return code.starts_with(upper(prefix)); });
    }

private:
    std::map<PlaceStart, std::vector<std::string_view>> lines_;
};

bool isWanted(const Finding& finding, const Config& config, IgnoreComments& comments) {
    const std::string_view code = finding.rule->code;
    const Place& place = finding.origin.place;
    if (!config.shows(code) || config.hidesIn(place.file ? std::string_view(place.file->name()) : "", code))
        return false;
    const auto isUnderComment = [&](const Related& related) { return comments.hide(related.where, code); };
    return !config.obeysComments || !(comments.hide(place, code) || anyOf(finding.details.related, isUnderComment));
}

/// Without one of its own, it is the finding itself: a file that ten shaders include gives the same one ten times.
Cause causeOf(const Finding& finding) {
    if (finding.details.cause)
        return *finding.details.cause;
    return {fmt::format("{}: {}", finding.rule->code, finding.message), finding.origin.place};
}

/// The pack as a whole, the manifest, the graph, and then the other files.
int rankOf(const Source* file, const Pack& pack) {
    if (!file)
        return 0;
    if (file->name() == pack.format().manifestFile)
        return 1;
    return pack.graphFile && file == pack.graphFile->source.get() ? 2 : 3;
}

auto readingOrder(const Finding& finding, const Pack& pack) {
    const Place& place = finding.origin.place;
    return std::tuple(rankOf(place.file, pack), place.file ? std::string_view(place.file->name()) : "",
                      place.span ? place.span->begin : 0);
}

std::vector<ShownFinding> selectFrom(const RuleResults& results, const Config& config,
                                     const FindingFilter& filter = {}) {
    std::vector<const Finding*> wanted;
    std::set<std::pair<std::string_view, Subject>> replaced;
    std::map<const Source*, const Rule*> takenOver;
    IgnoreComments comments;
    for (const Finding& finding : results.findings) {
        if ((filter && !filter(finding)) || !isWanted(finding, config, comments))
            continue;
        wanted.push_back(&finding);
        for (const auto& [code, subject] : finding.details.replaces)
            replaced.emplace(nameOf(code), subject);
        for (const Source* file : finding.details.replacesAllIn)
            takenOver.emplace(file, finding.rule);
    }

    std::vector<ShownFinding> shown;
    std::map<Cause, std::size_t> byCause;
    // The verdict goes first, so that it is the one that is kept of its cause.
    std::stable_partition(wanted.begin(), wanted.end(),
                          [&](const Finding* finding) { return finding == results.verdict; });
    for (const Finding* finding : wanted) {
        const Rule& rule = *finding->rule;
        const Place& place = finding->origin.place;
        if (finding != results.verdict &&
            (replaced.contains({rule.code, Anything{}}) || replaced.contains({rule.code, finding->subject()}) ||
             (takenOver.contains(place.file) && takenOver.at(place.file) != &rule)))
            continue;
        const Severity severity = config.severityOf(rule.code, finding->ownSeverity());
        const auto [first, fresh] = byCause.emplace(causeOf(*finding), shown.size());
        if (fresh) {
            shown.push_back({finding, severity});
            continue;
        }
        // The most severe part leads, though never in the verdict's place.
        ShownFinding& folded = shown[first->second];
        const bool leads = severity > folded.severity && folded.finding != results.verdict;
        folded.alike.push_back(leads ? std::exchange(folded.finding, finding) : finding);
        folded.severity = std::max(folded.severity, severity);
    }
    return shown;
}

/// What stays the same about a mistake when a setting changes: the code, the file and the line. Without a line, the
/// message.
using Mistake = std::tuple<std::string_view, const Source*, std::size_t, std::string_view>;

Mistake mistakeOf(const Finding& finding) {
    const Place& place = finding.origin.place;
    if (!place.span)
        return {finding.rule->code, place.file, 0, finding.message};
    return {finding.rule->code, place.file, place.file->lineNumber(place.span->begin), ""};
}

/// Adds what is new in each edition. A mistake that several of them show is one finding.
class EditionMerger {
public:
    EditionMerger(const RuleResults& asWritten, const Config& config, std::vector<ShownFinding>& shown)
        : config_(config), shown_(shown) {
        for (const Finding& finding : asWritten.findings) {
            Severity& highest = known_.try_emplace(mistakeOf(finding), Severity::Note).first->second;
            highest = std::max(highest, finding.ownSeverity());
        }
    }

    void add(const Edition& edition) {
        const Severity most = edition.variant.empty() ? Severity::Warning : Severity::Error;
        for (ShownFinding& found : selectFrom(edition.results, config_)) {
            std::vector<const Finding*> parts = std::move(found.alike);
            parts.insert(parts.begin(), found.finding);
            std::erase_if(parts, [&](const Finding* part) {
                const auto known = known_.find(mistakeOf(*part));
                return known != known_.end() && known->second >= std::min(part->ownSeverity(), most);
            });
            if (parts.empty())
                continue;
            const Finding* leader = parts.front();
            const Severity severity = std::min(config_.severityOf(leader->rule->code, leader->ownSeverity()), most);
            merge({leader, severity, {parts.begin() + 1, parts.end()}, {&edition}});
        }
    }

private:
    void merge(ShownFinding found) {
        const auto [entry, isNew] = added_.try_emplace(mistakeOf(*found.finding), shown_.size());
        if (isNew)
            return shown_.push_back(std::move(found));
        ShownFinding& first = shown_[entry->second];
        if (first.editions.front() == found.editions.front())
            return shown_.push_back(std::move(found)); // another mistake on the same line
        if (found.severity > first.severity)
            std::swap(first, found);
        for (const Edition* edition : found.editions)
            if (!has(first.editions, edition))
                first.editions.push_back(edition);
    }

    const Config& config_;
    std::vector<ShownFinding>& shown_;
    std::map<Mistake, Severity> known_;
    std::map<Mistake, std::size_t> added_;
};

/// A filter is for what the pack shows as it is written, so it leaves the editions out.
std::vector<ShownFinding> selectInReading(const RuleResults& results, const Facts& facts, const Config& config,
                                          const FindingFilter& filter) {
    std::vector<ShownFinding> shown = selectFrom(results, config, filter);
    if (facts.editions && !filter) {
        EditionMerger merger(results, config, shown);
        for (const Edition& edition : facts.editions->tried)
            merger.add(edition);
    }
    for (ShownFinding& one : shown) {
        one.reading = &facts;
        one.stopsGame = one.finding->stopsGame() || anyOf(one.alike, std::mem_fn(&Finding::stopsGame));
    }
    return shown;
}

} // namespace

std::vector<ShownFinding> selectFindings(const RuleResults& results, const Facts& facts, const Config& config,
                                         const FindingFilter& isWanted) {
    const Pack& pack = facts.pack;
    std::vector<ShownFinding> shown = selectInReading(results, facts, config, isWanted);
    if (!facts.others.empty()) {
        ReadingMerger merger;
        merger.add(pack.profile, std::move(shown));
        for (const std::shared_ptr<const JudgedReading>& other : facts.others)
            merger.add(other->facts.pack.profile, selectInReading(other->results, other->facts, config, isWanted));
        shown = std::move(merger).merged();
    }
    std::stable_sort(shown.begin(), shown.end(), [&](const ShownFinding& a, const ShownFinding& b) {
        return readingOrder(*a.finding, a.reading->pack) < readingOrder(*b.finding, b.reading->pack);
    });
    return shown;
}

} // namespace vpfx
