#include "core/engine/selection.hpp"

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
    std::map<Spot, std::vector<std::string_view>> lines_;
};

bool isWanted(const Finding& finding, const Settings& settings, IgnoreComments& comments) {
    const std::string_view code = finding.rule->code;
    const Place& place = finding.origin.place;
    return settings.shows(code) && !settings.hidesIn(place.file ? std::string_view(place.file->name()) : "", code) &&
           !comments.hide(place, code) &&
           !anyOf(finding.said.related, [&](const Related& related) { return comments.hide(related.where, code); });
}

auto readingOrder(const Finding& finding, const Pack& pack) {
    const Place& place = finding.origin.place;
    const int rank = !place.file                            ? 0
                     : place.file == pack.manifestJson.file ? 1
                     : place.file == pack.graphJson.file    ? 2
                                                            : 3;
    return std::tuple(rank, place.file ? std::string_view(place.file->name()) : "", place.span ? place.span->begin : 0);
}

} // namespace

std::vector<Shown> selectFindings(const Judgement& judgement, const Pack& pack, const Settings& settings) {
    std::vector<const Finding*> wanted;
    std::set<std::pair<std::string_view, Subject>> replaced;
    std::map<const Source*, const Rule*> takenOver;
    IgnoreComments comments;
    for (const Finding& finding : judgement.findings) {
        if (!isWanted(finding, settings, comments))
            continue;
        wanted.push_back(&finding);
        for (const auto& [code, subject] : finding.said.replaces)
            replaced.emplace(nameOf(code), subject);
        for (const Source* file : finding.said.replacesAllIn)
            takenOver.emplace(file, finding.rule);
    }

    std::vector<Shown> shown;
    std::map<std::string, std::size_t> byCause;
    // The verdict goes first, so that it is the one that is kept of its cause.
    std::stable_partition(wanted.begin(), wanted.end(),
                          [&](const Finding* finding) { return finding == judgement.verdict; });
    for (const Finding* finding : wanted) {
        const Rule& rule = *finding->rule;
        const Place& place = finding->origin.place;
        if (finding != judgement.verdict &&
            (replaced.contains({rule.code, Anything{}}) || replaced.contains({rule.code, finding->subject()}) ||
             (takenOver.contains(place.file) && takenOver.at(place.file) != &rule)))
            continue;
        // A file that ten shaders include gives the same finding ten times.
        std::string cause = !finding->said.cause.empty()
                                ? finding->said.cause
                                : fmt::format("{} {} {} {}", rule.code, fmt::ptr(place.file),
                                              place.span ? place.span->begin : npos, finding->message);
        const Severity severity = settings.severityOf(rule.code, finding->said.severity.value_or(rule.severity));
        const auto [first, fresh] = byCause.emplace(std::move(cause), shown.size());
        if (fresh) {
            shown.push_back({finding, severity});
            continue;
        }
        // The most severe part leads, though never in the verdict's place.
        Shown& folded = shown[first->second];
        folded.alike.push_back(severity > folded.severity && folded.finding != judgement.verdict
                                   ? std::exchange(folded.finding, finding)
                                   : finding);
        folded.severity = std::max(folded.severity, severity);
    }
    std::stable_sort(shown.begin(), shown.end(), [&](const Shown& a, const Shown& b) {
        return readingOrder(*a.finding, pack) < readingOrder(*b.finding, pack);
    });
    return shown;
}

} // namespace vpfx
