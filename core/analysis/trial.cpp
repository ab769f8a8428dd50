#include "core/analysis/trial.hpp"

#include "core/engine/selection.hpp"
#include "core/text/strings.hpp"

#include <deque>
#include <set>

namespace vpfx {

namespace {

constexpr std::size_t mostEditsInABatch = 2000;

bool touch(const LocatedFix& a, const LocatedFix& b) {
    return anyOf(a.edits, [&](const LocatedEdit& one) {
        return anyOf(b.edits, [&](const LocatedEdit& other) {
            return one.where.file == other.where.file && one.where.span.begin <= other.where.span.end &&
                   other.where.span.begin <= one.where.span.end;
        });
    });
}

bool mustStandAlone(const LocatedFix& fix) {
    return fix.rewrites || fix.rename || !fix.newFiles.empty() || fix.edits.size() > mostEditsInABatch;
}

/// Those of one kind are held to the same standard.
auto kindOf(const LocatedFix& fix) {
    return std::tuple(fix.safe, fix.unblocks, fix.mendsError);
}

/// Of the pack as it is written, and of each edition that was tried.
std::vector<const Judgement*> judgementsIn(const Analysis& analysis) {
    std::vector<const Judgement*> all{&analysis.judgement};
    if (analysis.facts.editions)
        for (const Edition& edition : analysis.facts.editions->tried)
            all.push_back(&edition.judgement);
    return all;
}

std::set<FindingMark> marksIn(const Analysis& analysis) {
    std::set<FindingMark> marks;
    for (const Judgement* judgement : judgementsIn(analysis))
        for (const Finding& finding : judgement->findings)
            marks.insert(finding.mark());
    return marks;
}

/// Tidying the JSON of a pack that works does the same to each edition.
bool mayAffectEditions(const Analysis& before, const Batch& fixes) {
    const auto isOfPack = [&](const FindingMark& mended) {
        return anyOf(before.judgement.findings, [&](const Finding& finding) { return finding.mark() == mended; });
    };
    return anyOf(fixes, [&](const LocatedFix* fix) {
        return fix->mendsError || mustStandAlone(*fix) || !allOf(fix->mends, isOfPack) ||
               anyOf(fix->edits, [](const LocatedEdit& edit) { return edit.where.file.starts_with("shaders/"); });
    });
}

/// The findings before and after an edit, side by side.
class Comparer {
public:
    Comparer(const Analysis& before, const Edited& edited, const Analysis& after, const Batch& fixes)
        : before_(before), edited_(edited), after_(after), fixes_(fixes) {}

    /// A place can have several findings of one code, so they are counted: it must lose as many as were mended there.
    /// A fix that lets checking go further may uncover another, so after one only the same message counts.
    [[nodiscard]] bool leavesFinding() const {
        std::set<FindingMark> unmended = marksIn(before_);
        for (const LocatedFix* fix : fixes_)
            for (const FindingMark& mended : fix->mends)
                unmended.erase(mended);
        std::multiset<FindingMark> mayStay;
        for (FindingMark mark : unmended) {
            mark.offset = edited_.whereNow(mark.file, mark.offset).end;
            mark.file = edited_.change.newName(mark.file);
            mayStay.insert(std::move(mark));
        }
        std::multiset<FindingMark> now;
        now.merge(marksIn(after_));
        return anyOf(fixes_, [&](const LocatedFix* fix) {
            return anyOf(fix->mends, [&](const FindingMark& mended) {
                return countAt(now, mended, fix->unblocks) > countAt(mayStay, mended, fix->unblocks);
            });
        });
    }

    /// The highest severity of the findings that are the fixes' doing.
    [[nodiscard]] std::optional<Severity> worstCaused() const {
        const std::vector<Shown> earlier = allShownIn(before_);
        const std::vector<Shown> later = allShownIn(after_);
        std::map<std::pair<std::string_view, Severity>, int> gained;
        for (const Shown& shown : earlier)
            --gained[{shown.finding->rule->code, shown.severity}];
        for (const Shown& shown : later)
            ++gained[{shown.finding->rule->code, shown.severity}];
        std::optional<Severity> worst;
        for (const Shown& shown : later)
            if (gained[{shown.finding->rule->code, shown.severity}] > 0 && !mayHaveBeenHidden(shown))
                worst = std::max(worst.value_or(shown.severity), shown.severity);
        return worst;
    }

private:
    static std::vector<Shown> allShownIn(const Analysis& analysis) {
        return selectFindings(analysis.judgement, analysis.facts, analysis.showingAll());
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

    [[nodiscard]] bool mayHaveBeenHidden(const Shown& shown) const {
        const LocatedFix& fix = *fixes_.front();
        const Finding& finding = *shown.finding;
        const FindingMark mark = finding.mark();
        if (shown.severity == Severity::Error) {
            // In the very text that a fix wrote, an error is its doing, unless the next step mends that.
            const bool hasSafeFix = finding.said.fix && finding.said.fix->safe;
            return fix.unblocks &&
                   (hasSafeFix || !edited_.wrote(mark.file, finding.origin.place.span.value_or(Span{})));
        }
        // An error silences other rules, and one undefined value hides those that are made of it.
        const bool bothOfValues = mark.code.starts_with('U') && fix.mends.front().code.starts_with('U');
        return fix.mendsError || fix.unblocks ||
               (bothOfValues && !edited_.wrote(mark.file, {mark.offset, mark.offset + 1}));
    }

    const Analysis& before_;
    const Edited& edited_;
    const Analysis& after_;
    const Batch& fixes_;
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
    if (!before.exploration || before.exploration->pictures.empty())
        return false;
    if (!after.exploration ||
        !std::ranges::equal(before.exploration->pictures, after.exploration->pictures, looksTheSame))
        return true;
    if (!before.editions || !after.editions)
        return false;
    return !std::ranges::equal(
        before.editions->tried, after.editions->tried, [](const Edition& old, const Edition& now) {
            return old.pictures.empty() || std::ranges::equal(old.pictures, now.pictures, looksTheSame);
        });
}

} // namespace

std::vector<Batch> inBatches(const std::vector<Diagnostic>& findings,
                             const std::function<bool(const LocatedFix&)>& wanted) {
    std::vector<Batch> batches;
    for (const Diagnostic& found : findings) {
        if (!found.fix || !wanted(*found.fix))
            continue;
        const LocatedFix& fix = *found.fix;
        const auto hasRoom = [&](const Batch& batch) {
            std::size_t edits = fix.edits.size();
            for (const LocatedFix* other : batch)
                edits += other->edits.size();
            return !mustStandAlone(*batch.front()) && kindOf(*batch.front()) == kindOf(fix) &&
                   edits <= mostEditsInABatch &&
                   !anyOf(batch, [&](const LocatedFix* other) { return touch(fix, *other); });
        };
        Batch* batch = mustStandAlone(fix) ? nullptr : findIf(batches, hasRoom);
        (batch ? *batch : batches.emplace_back()).push_back(&fix);
    }
    return batches;
}

Trial tryFixes(Workspace& workspace, const Analysis& before, const Batch& fixes, const Cancel& cancel) {
    const std::optional<Edited> edited = Edited::of(before.facts.pack.archive, fixes);
    if (!edited)
        return {};
    Settings settings = before.facts.settings;
    settings.deep = before.facts.exploration.has_value();
    settings.triesOtherValues = before.facts.editions && mayAffectEditions(before, fixes);
    Trial trial{Trial::Doubtful, edited->change, workspace.analyse(edited->change.after, settings, cancel)};
    if (fixes.front()->rewrites) // a port is progress, whatever then shows
        return trial;
    const Comparer comparer(before, *edited, *trial.after, fixes);
    const std::optional<Severity> caused = comparer.worstCaused();
    if (caused == Severity::Error || comparer.leavesFinding())
        trial.verdict = Trial::Harmful;
    else if (!caused && !changesPicture(before.facts, trial.after->facts))
        trial.verdict = Trial::Sound;
    return trial;
}

void vetFixes(Workspace& workspace, const Analysis& analysis, std::vector<Diagnostic>& findings, Offered offered,
              const Cancel& cancel) {
    const std::vector<Batch> batches = inBatches(findings, [](const LocatedFix& fix) { return fix.safe; });
    std::deque<Batch> untried;
    for (const Batch& batch : batches) {
        if (offered == Offered::Together)
            untried.push_back(batch);
        else
            std::ranges::transform(batch, std::back_inserter(untried),
                                   [](const LocatedFix* fix) { return Batch{fix}; });
    }
    std::map<const LocatedFix*, Trial::Verdict> verdicts;
    // Each trial of a pack that the compiler gave up on would take as long again.
    std::size_t trialsLeft = analysis.facts.shaders.compileLimit ? 0 : analysis.facts.settings.limits.fixTrials;
    for (; !untried.empty() && trialsLeft > 0; --trialsLeft, untried.pop_front()) {
        const Batch& batch = untried.front();
        const Trial::Verdict verdict = tryFixes(workspace, analysis, batch, cancel).verdict;
        if (verdict == Trial::Sound || batch.size() == 1) {
            for (const LocatedFix* fix : batch)
                verdicts[fix] = verdict;
        } else {
            const auto middle = batch.begin() + std::ssize(batch) / 2;
            untried.emplace_back(batch.begin(), middle);
            untried.emplace_back(middle, batch.end());
        }
    }
    for (Diagnostic& found : findings) {
        if (!found.fix || !found.fix->safe)
            continue;
        const Trial::Verdict verdict = verdicts.try_emplace(&*found.fix, Trial::Doubtful).first->second;
        found.fix->safe = verdict == Trial::Sound;
        if (verdict == Trial::Harmful)
            found.fix.reset();
    }
}

} // namespace vpfx
