#include "core/engine/selection.hpp"

#include "core/text/strings.hpp"

#include <set>

namespace vpfx {

namespace {

bool ignoredInline(const Place& place, std::string_view code) {
    if (!place.span || place.file->name().ends_with(".json") || place.file->lineNumber(place.span->begin) < 2)
        return false;
    const Span above = place.file->lineAt(place.file->wholeLineAt(place.span->begin).begin - 1);
    return anyOf(ignoredByComment(above.of(place.file->text())),
                 [&](std::string_view prefix) { return code.starts_with(upper(prefix)); });
}

bool isWanted(const Finding& finding, const Settings& settings) {
    const std::string_view code = finding.rule->code;
    const Place& place = finding.origin.place;
    return settings.shows(code) && !settings.hidesIn(place.file ? std::string_view(place.file->name()) : "", code) &&
           !ignoredInline(place, code) &&
           !anyOf(finding.remarks, [&](const Finding::Remark& remark) { return ignoredInline(remark.place, code); });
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
    std::set<std::pair<std::string_view, const void*>> explained;
    for (const Finding& finding : judgement.findings) {
        if (!isWanted(finding, settings))
            continue;
        wanted.push_back(&finding);
        for (const auto& [code, subject] : finding.explained)
            explained.emplace(code, subject);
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
            (explained.contains({rule.code, nullptr}) || explained.contains({rule.code, finding->subject})))
            continue;
        // A file that ten shaders include gives the same finding ten times.
        std::string cause = !finding->causeKey.empty()
                                ? finding->causeKey
                                : fmt::format("{} {} {} {}", rule.code, fmt::ptr(place.file),
                                              place.span ? place.span->begin : npos, finding->message);
        if (const auto [first, fresh] = byCause.emplace(std::move(cause), shown.size()); !fresh)
            shown[first->second].alike.push_back(finding);
        else
            shown.push_back({finding, settings.severityOf(rule.code, finding->ownSeverity.value_or(rule.severity))});
    }
    std::stable_sort(shown.begin(), shown.end(), [&](const Shown& a, const Shown& b) {
        return readingOrder(*a.finding, pack) < readingOrder(*b.finding, pack);
    });
    return shown;
}

} // namespace vpfx
