#include "core/analysis/fix_effects.hpp"

#include "core/engine/selection.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// The statement of a shader that holds a place. In any other file, the place itself.
Span statementAround(const Place& place) {
    const Span span = place.span.value_or(Span{});
    if (!place.span || place.file->name().ends_with(".json"))
        return span;
    const std::string_view text = place.file->text();
    const std::size_t before = text.substr(0, span.begin).find_last_of(";{}");
    return {before == npos ? 0 : before + 1, std::min(text.find_first_of(";{}", span.begin), text.size())};
}

/// The findings before and after an edit, side by side.
class Comparer {
public:
    Comparer(const Analysis& before, const MappedChange& edited, const Analysis& after, const Batch& fixes)
        : edited_(edited), fixes_(fixes), earlier_(allShownIn(before)), later_(allShownIn(after)) {
        std::set<FindingMark> unmended = marksIn(before);
        for (const LocatedFix* fix : fixes_)
            for (const FindingMark& mended : fix->mends)
                unmended.erase(mended);
        for (FindingMark mark : unmended) {
            mark.offset = edited_.whereNow(mark.file, mark.offset).end;
            mark.file = edited_.change.newName(mark.file);
            mayStay_.insert(std::move(mark));
        }
        now_.merge(marksIn(after));
    }

    /// A place can have several findings of one code, so they are counted: it must lose as many as were mended there.
    /// A fix that lets checking go further may uncover another, so after one only the same message counts.
    [[nodiscard]] bool leavesFinding() const {
        return anyOf(fixes_, [&](const LocatedFix* fix) {
            return anyOf(fix->mends, [&](const FindingMark& mended) {
                return countAt(now_, mended, fix->unblocks) > countAt(mayStay_, mended, fix->unblocks);
            });
        });
    }

    /// Whether a guess has only traded its error for another: in the text that it wrote, or else in the same statement
    /// and with no fix of its own.
    [[nodiscard]] bool leavesOtherError() const {
        return !fixes_.front()->safe && anyOf(later_, [&](const ShownFinding& shown) {
            const Finding& finding = *shown.finding;
            const FindingMark mark = finding.mark();
            const std::optional<Fix>& next = finding.details.fix;
            if (finding.ownSeverity() != Severity::Error || mayStay_.contains(mark) || (next && next->safe))
                return false;
            const Place& place = finding.origin.place;
            return edited_.wrote(mark.file, next ? place.span.value_or(Span{}) : statementAround(place));
        });
    }

    /// The highest severity of the findings that are the fixes' doing.
    [[nodiscard]] std::optional<Severity> worstCaused() const {
        std::map<std::pair<std::string_view, Severity>, int> gained;
        for (const ShownFinding& shown : earlier_)
            --gained[{shown.finding->rule->code, shown.severity}];
        for (const ShownFinding& shown : later_)
            ++gained[{shown.finding->rule->code, shown.severity}];
        std::optional<Severity> worst;
        for (const ShownFinding& shown : later_)
            if (gained[{shown.finding->rule->code, shown.severity}] > 0 && !mayHaveBeenHidden(shown))
                worst = std::max(worst.value_or(shown.severity), shown.severity);
        return worst;
    }

private:
    static std::vector<ShownFinding> allShownIn(const Analysis& analysis) {
        std::vector<ShownFinding> all = selectFindings(analysis.results, analysis.facts, analysis.showingAll());
        for (ShownFinding& shown : all) // a fix for one game must not break another
            if (!shown.games.empty())
                shown.severity = shown.finding->ownSeverity();
        return all;
    }

    /// How many of the marks have the code of one that was mended, and lie where that would now.
    [[nodiscard]] std::size_t countAt(const std::multiset<FindingMark>& marks, const FindingMark& mended,
                                      bool sameMessage) const {
        const Span range = edited_.whereNow(mended.file, mended.offset);
        const std::string file = edited_.change.newName(mended.file);
        return static_cast<std::size_t>(
            std::count_if(marks.lower_bound({mended.code, file, range.begin, ""}),
                          marks.lower_bound({mended.code, file, range.end + 1, ""}),
                          [&](const FindingMark& mark) { return !sameMessage || mark.message == mended.message; }));
    }

    [[nodiscard]] bool mayHaveBeenHidden(const ShownFinding& shown) const {
        const LocatedFix& fix = *fixes_.front();
        const Finding& finding = *shown.finding;
        const FindingMark mark = finding.mark();
        if (shown.severity == Severity::Error) {
            // In the very text that a fix wrote, an error is its doing, unless the next step mends that.
            const bool hasSafeFix = finding.details.fix && finding.details.fix->safe;
            return fix.unblocks &&
                   (hasSafeFix || !edited_.wrote(mark.file, finding.origin.place.span.value_or(Span{})));
        }
        // An error silences other rules, and one undefined value hides those that are made of it.
        const bool bothOfValues = mark.code.starts_with('U') && fix.mends.front().code.starts_with('U');
        return fix.mendsError || fix.unblocks ||
               (bothOfValues && !edited_.wrote(mark.file, {mark.offset, mark.offset + 1}));
    }

    const MappedChange& edited_;
    const Batch& fixes_;
    const std::vector<ShownFinding> earlier_;
    const std::vector<ShownFinding> later_;
    std::multiset<FindingMark> mayStay_; ///< The findings that no fix is for, where they would lie now.
    std::multiset<FindingMark> now_;
};

/// The same sums in another order round otherwise, which moves a few pixels that lie on a threshold.
bool looksTheSame(const SampledPicture& before, const SampledPicture& after) {
    constexpr int levelsOfRounding = 2;
    constexpr std::size_t pixelsForEachOdd = 500;
    if (before.size() != after.size())
        return false;
    std::size_t moved = 0;
    for (std::size_t at = 0; at < before.size(); ++at)
        if (colourDistance(reinterpret_cast<const std::uint8_t*>(&before[at]),
                           reinterpret_cast<const std::uint8_t*>(&after[at])) > levelsOfRounding)
            ++moved;
    return moved <= before.size() / pixelsForEachOdd;
}

bool changesPicture(const Facts& before, const Facts& after) {
    if (!before.deepResult || before.deepResult->pictures.empty())
        return false;
    if (!after.deepResult || !std::ranges::equal(before.deepResult->pictures, after.deepResult->pictures, looksTheSame))
        return true;
    if (!before.editions || !after.editions)
        return false;
    return !std::ranges::equal(
        before.editions->tried, after.editions->tried, [](const Edition& old, const Edition& now) {
            return old.pictures.empty() || std::ranges::equal(old.pictures, now.pictures, looksTheSame);
        });
}

bool changesAnyPicture(const Analysis& before, const Analysis& after) {
    const std::vector<const JudgedReading*> later = after.allReadings();
    return anyOf(before.allReadings(), [&](const JudgedReading* old) {
        const Reading& reading = old->facts.pack.reading;
        const JudgedReading* const* now = findIf(later, [&](const JudgedReading* one) {
            return one->facts.pack.reading.game == reading.game && one->facts.pack.reading.effect == reading.effect;
        });
        return now ? changesPicture(old->facts, (*now)->facts) : old->facts.deepResult != nullptr;
    });
}

} // namespace

std::set<FindingMark> marksIn(const Analysis& analysis) {
    std::set<FindingMark> marks;
    const auto addAll = [&](const RuleResults& results) {
        for (const Finding& finding : results.findings)
            marks.insert(finding.mark());
    };
    for (const JudgedReading* reading : analysis.allReadings()) {
        addAll(reading->results);
        if (reading->facts.editions)
            for (const Edition& edition : reading->facts.editions->tried)
                addAll(edition.results);
    }
    return marks;
}

Trial::Verdict verdictOn(const Analysis& before, const MappedChange& edited, const Analysis& after,
                         const Batch& fixes) {
    const Comparer comparer(before, edited, after, fixes);
    const std::optional<Severity> caused = comparer.worstCaused();
    if (caused == Severity::Error || comparer.leavesFinding() || comparer.leavesOtherError())
        return Trial::Harmful;
    return caused || changesAnyPicture(before, after) ? Trial::Doubtful : Trial::Sound;
}

} // namespace vpfx
