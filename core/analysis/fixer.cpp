#include "core/analysis/fixer.hpp"

#include "core/analysis/trial.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx {

namespace {

std::size_t fingerprint(const Archive& files) {
    std::size_t hash = 0;
    for (const auto& [name, entry] : files.entries)
        hash = (hash * 31 + std::hash<std::string>()(name)) * 31 + std::hash<std::string_view>()(entry.text());
    return hash;
}

class Fixer {
public:
    Fixer(const Archive& files, const Config& config, Safety allowed, Workspace& workspace, const FixFilter& canMake,
          const Cancel& cancel)
        : allowed_(allowed), workspace_(workspace), canMake_(canMake), cancel_(cancel), deep_(config.deep),
          triesOtherValues_(config.triesOtherValues),
          now_(workspace.analyse(files, config, cancel)), outcome_{Change(files)}, seen_{fingerprint(files)},
          trialsLeft_(config.limits.fixRounds) {}

    FixOutcome run() && {
        do
            outcome_.left = now_->report().diagnostics;
        while (advance());
        return std::move(outcome_);
    }

private:
    /// Makes the first batch that passes. A port comes first, since it replaces what other fixes would edit.
    bool advance() {
        std::vector<const LocatedFix*> wanted;
        for (const Diagnostic& found : outcome_.left)
            if (found.fix && (found.fix->safe || allowed_ == Safety::Unsafe) && (!canMake_ || canMake_(*found.fix)))
                wanted.push_back(&*found.fix);
        std::vector<Batch> batches = inBatches(wanted);
        std::stable_partition(batches.begin(), batches.end(),
                              [](const Batch& batch) { return batch.front()->rewrites; });
        const AnalysisPointer before = now_;
        FixTrier trier(workspace_, *before, cancel_);
        return anyOf(batches, [&](const Batch& batch) { return makeSomeOf(batch, trier); });
    }

    /// Most fixes pass, so a batch is tried whole before it is halved.
    bool makeSomeOf(const Batch& batch, FixTrier& trier) {
        if (trialsLeft_ == 0) {
            outcome_.unfinished = true;
            return false;
        }
        --trialsLeft_;
        if (const Trial trial = trier.tryFixes(batch); keeps(trial)) {
            for (const LocatedFix* fix : batch)
                outcome_.applied.push_back(fmt::format("{}: {}", fix->mends.front().code, fix->title));
            outcome_.change.then(*trial.change);
            now_ = deep_ ? workspace_.deepen(trial.after, cancel_) : trial.after;
            now_ = triesOtherValues_ ? workspace_.withEditions(now_, cancel_) : now_;
            return true;
        }
        const auto middle = batch.begin() + std::ssize(batch) / 2;
        return batch.size() > 1 &&
               (makeSomeOf({batch.begin(), middle}, trier) || makeSomeOf({middle, batch.end()}, trier));
    }

    /// Never one that leads back to an earlier text.
    bool keeps(const Trial& trial) {
        const bool passes =
            trial.verdict == Trial::Sound || (trial.verdict == Trial::Doubtful && allowed_ == Safety::Unsafe);
        return passes && seen_.insert(fingerprint(trial.change->after)).second;
    }

    Safety allowed_;
    Workspace& workspace_;
    const FixFilter& canMake_;
    const Cancel& cancel_;
    bool deep_;
    bool triesOtherValues_;
    AnalysisPointer now_;
    FixOutcome outcome_;
    std::set<std::size_t> seen_;
    std::size_t trialsLeft_;
};

} // namespace

std::vector<std::string> FixOutcome::leftUndone() const {
    std::vector<std::string> remarks;
    remarks.reserve(readOnly.size() + 1);
    for (const std::string& file : readOnly)
        remarks.push_back(file + " is read-only, so it was not fixed. Make it writable, and run --fix again");
    if (unfinished)
        remarks.emplace_back("fixing stopped at `fix-rounds`; run --fix again for the rest");
    return remarks;
}

FixOutcome fixPack(const Archive& files, Config config, Safety allowed, Workspace& workspace, const FixFilter& canMake,
                   const Cancel& cancel) {
    config.limits.findings = npos;
    config.failFast = false;
    return Fixer(files, config, allowed, workspace, canMake, cancel).run();
}

} // namespace vpfx
