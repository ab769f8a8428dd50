#include "core/analysis/trial.hpp"

#include "core/analysis/fix_effects.hpp"
#include "core/engine/editions.hpp"
#include "core/render/deep_result.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <deque>

namespace vpfx {

namespace {

bool mustStandAlone(const LocatedFix& fix) {
    return fix.rewrites || fix.rename || !fix.newFiles.empty();
}

/// Those of one kind are held to the same standard.
auto kindOf(const LocatedFix& fix) {
    return std::tuple(fix.safe, fix.unblocks, fix.mendsError);
}

/// The same for two fixes only if they are alike in all but their findings.
std::string whatItDoes(const LocatedFix& fix) {
    std::string words = fmt::format("{} {} {}", fix.safe, fix.mendsError, fix.title);
    for (const LocatedEdit& edit : fix.edits)
        words += fmt::format("\n{} {} {} {}", edit.where.file, edit.where.span.begin, edit.where.span.end, edit.text);
    return words;
}

/// A batch that may take more fixes, and the stretches that it edits.
class OpenBatch {
public:
    [[nodiscard]] bool hasRoomFor(const LocatedFix& fix) const {
        return !mustStandAlone(*fixes.front()) && kindOf(*fixes.front()) == kindOf(fix) &&
               !anyOf(fix.edits, [&](const LocatedEdit& edit) { return touches(edit.where); });
    }

    void add(const LocatedFix& fix) {
        fixes.push_back(&fix);
        for (const LocatedEdit& edit : fix.edits) {
            std::size_t& end = ends_[{edit.where.file, edit.where.span.begin}];
            end = std::max(end, edit.where.span.end);
        }
    }

    Batch fixes;

private:
    [[nodiscard]] bool touches(const Location& where) const {
        const auto later = ends_.upper_bound({where.file, where.span.end});
        if (later == ends_.begin())
            return false;
        const auto& [start, end] = *std::prev(later);
        return start.first == where.file && end >= where.span.begin;
    }

    std::map<std::pair<std::string_view, std::size_t>, std::size_t> ends_; ///< By the file and the beginning.
};

/// Whether the verdict may depend on other editions. Tidying the JSON of a pack that works does the same to each. An
/// unsafe fix must only bring no error, and of the other editions only a variant can have one.
bool mayDependOnEditions(const Analysis& before, const Batch& fixes) {
    const ShaderFormat& shaders = before.facts.pack.format().shaders();
    std::set<FindingMark> own;
    for (const JudgedReading* reading : before.allReadings())
        for (const Finding& finding : reading->results.findings)
            own.insert(finding.mark());
    return anyOf(fixes, [&](const LocatedFix* fix) {
        if (!allOf(fix->mends, [&](const FindingMark& mended) { return own.contains(mended); }))
            return true;
        if (!fix->safe && before.facts.config.variants.empty() && before.facts.config.choices.empty())
            return false;
        return fix->mendsError || mustStandAlone(*fix) ||
               anyOf(fix->edits, [&](const LocatedEdit& edit) { return shaders.isInShaderFolder(edit.where.file); });
    });
}

bool hasSeenAllEditions(const Facts& facts) {
    return facts.tuning.settings.empty() || (facts.editions && facts.config.allChoices().empty());
}

/// With `--deep` if the pack was run.
Config settingsToRepeat(const Analysis& analysis) {
    Config config = analysis.facts.config;
    config.deep = analysis.wasRun();
    return config;
}

/// By `--deep`, in all of its readings.
double secondsRunIn(const Analysis& analysis) {
    std::set<const DeepResult*> counted;
    double seconds = 0;
    for (const JudgedReading* reading : analysis.allReadings())
        if (const DeepResult* result = reading->facts.deepResult.get(); result && counted.insert(result).second)
            seconds += result->seconds;
    return seconds;
}

/// Gives false if the fix is to be taken away.
bool abidesBy(LocatedFix& fix, Trial::Verdict verdict) {
    fix.safe = fix.safe && verdict == Trial::Sound;
    return verdict != Trial::Harmful;
}

} // namespace

std::vector<Batch> inBatches(const std::vector<const LocatedFix*>& fixes) {
    std::vector<OpenBatch> open;
    for (const LocatedFix* fix : fixes) {
        const auto hasRoom = [&](const OpenBatch& batch) { return batch.hasRoomFor(*fix); };
        OpenBatch* batch = mustStandAlone(*fix) ? nullptr : findIf(open, hasRoom);
        (batch ? *batch : open.emplace_back()).add(*fix);
    }
    std::vector<Batch> batches;
    batches.reserve(open.size());
    for (OpenBatch& batch : open)
        batches.push_back(std::move(batch.fixes));
    return batches;
}

Trial FixTrier::tryFixes(const Batch& fixes) {
    const Facts& facts = before_.facts;
    const std::optional<MappedChange> edited = MappedChange::of(facts.pack.archive, fixes);
    if (!edited)
        return {};
    const bool reachesEditions = mayDependOnEditions(before_, fixes);
    Config config = settingsToRepeat(before_);
    config.triesOtherValues = facts.editions && reachesEditions;
    Trial trial{Trial::Doubtful, edited->change, workspace_.analyse(edited->change.after, config, cancel_)};
    if (fixes.front()->rewrites) // a port is progress, whatever then shows
        return trial;
    trial.verdict = verdictOn(before_, *edited, *trial.after, fixes);
    if (trial.verdict != Trial::Harmful && reachesEditions && !hasSeenAllEditions(facts))
        trial.verdict = std::max(trial.verdict, verdictInAllEditions(*edited, fixes));
    return trial;
}

Trial::Verdict FixTrier::verdictInAllEditions(const MappedChange& edited, const Batch& fixes) {
    Config config = settingsToRepeat(before_);
    config.variant.reset();
    config.choices.clear();
    config.triesOtherValues = true;
    config.deep = config.deep && !allOf(fixes, [](const LocatedFix* fix) { return fix->suitsAnyValues; });
    try {
        AnalysisPointer& before = config.deep ? allEditionsRun_ : allEditionsRead_;
        if (!before)
            before = workspace_.analyse(edited.change.before, config, cancel_);
        return verdictOn(*before, edited, *workspace_.analyse(edited.change.after, config, cancel_), fixes);
    } catch (const Failure&) { // another variant does not fit the pack, so what the fix does to it is not known
        return Trial::Doubtful;
    }
}

std::map<const LocatedFix*, Trial::Verdict> FixTrier::verdictsOn(std::vector<Batch> batches) {
    std::stable_partition(batches.begin(), batches.end(), [](const Batch& batch) { return batch.front()->safe; });
    std::deque<Batch> untried(batches.begin(), batches.end());
    std::map<const LocatedFix*, Trial::Verdict> verdicts;
    // Each trial of a pack that the compiler gave up on would take as long again.
    std::size_t trialsLeft = before_.facts.shaders.compileLimit ? 0 : before_.facts.config.limits.fixTrials;
    const double secondsOfATrial = secondsRunIn(before_);
    double secondsLeft = static_cast<double>(before_.facts.config.limits.deepSeconds) - secondsOfATrial;
    for (; !untried.empty(); untried.pop_front()) {
        const Batch& batch = untried.front();
        if (batch.front()->rewrites) {
            verdicts[batch.front()] = Trial::Doubtful;
            continue;
        }
        if (trialsLeft == 0 || secondsLeft < secondsOfATrial)
            continue;
        --trialsLeft;
        const Trial trial = tryFixes(batch);
        const Trial::Verdict verdict = trial.verdict;
        secondsLeft -= trial.after ? secondsRunIn(*trial.after) : 0;
        const Trial::Verdict enough = batch.front()->safe ? Trial::Sound : Trial::Doubtful;
        if (verdict <= enough || batch.size() == 1) {
            for (const LocatedFix* fix : batch)
                verdicts[fix] = verdict;
        } else {
            const auto middle = batch.begin() + std::ssize(batch) / 2;
            untried.emplace_back(batch.begin(), middle);
            untried.emplace_back(middle, batch.end());
        }
    }
    return verdicts;
}

void FixTrier::vetTogether(std::vector<Diagnostic>& findings) {
    // The uses of a macro or an include can each have the same fix, and one trial then serves for all.
    std::map<std::string, const LocatedFix*> firstThatDoes;
    std::vector<const LocatedFix*> fixes;
    for (const Diagnostic& found : findings)
        if (found.fix && firstThatDoes.try_emplace(whatItDoes(*found.fix), &*found.fix).second)
            fixes.push_back(&*found.fix);
    auto verdicts = verdictsOn(inBatches(fixes));
    for (Diagnostic& found : findings) {
        const LocatedFix* tried = found.fix ? firstThatDoes.at(whatItDoes(*found.fix)) : nullptr;
        if (found.fix && !abidesBy(*found.fix, verdicts.try_emplace(tried, Trial::Doubtful).first->second))
            found.fix.reset();
    }
}

void FixTrier::vetOneByOne(std::vector<Diagnostic>& findings) {
    std::vector<Batch> batches;
    for (const Diagnostic& found : findings) {
        if (found.fix)
            batches.push_back({&*found.fix});
        for (const LocatedFix& other : found.otherFixes)
            batches.push_back({&other});
    }
    auto verdicts = verdictsOn(std::move(batches));
    const auto stays = [&](LocatedFix& fix) {
        return abidesBy(fix, verdicts.try_emplace(&fix, Trial::Harmful).first->second);
    };
    for (Diagnostic& found : findings) {
        if (found.fix && !stays(*found.fix))
            found.fix.reset();
        std::vector<LocatedFix> others;
        for (LocatedFix& other : found.otherFixes)
            if (stays(other))
                others.push_back(other);
        found.otherFixes = std::move(others);
    }
}

} // namespace vpfx
