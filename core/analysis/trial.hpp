#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

/// Fixes of one analysis that can be made in one step.
using Batch = std::vector<const LocatedFix*>;

/// Puts each fix into a batch with others of its kind whose edits it does not touch. They keep their order.
std::vector<Batch> inBatches(const std::vector<const LocatedFix*>& fixes);

/// Fixes, made in memory and checked.
struct Trial {
    /// From the best to the worst.
    enum Verdict {
        Sound,    ///< Their findings went, they caused none, and as far as the pack was run its pictures are the same.
        Doubtful, ///< Their findings went, but a picture changed or they caused a warning or a note.
        Harmful,  ///< They cannot be made, a finding stayed, or they brought an error.
    };

    Verdict verdict = Harmful;
    std::optional<Change> change{};
    AnalysisPointer after{}; ///< It was run with `--deep` if the one before was.
};

/// Decides whether the fixes of an analysis are safe, by making them in memory and checking again. Whichever variant or
/// values that was made with, a fix is also judged in the pack as it is written, and in all its editions. Its methods
/// throw Cancelled.
class FixTrier {
public:
    /// `before` must outlive this.
    FixTrier(Workspace& workspace, const Analysis& before, Cancel cancel)
        : workspace_(workspace), before_(before), cancel_(std::move(cancel)) {}

    Trial tryFixes(const Batch& fixes);

    /// Takes away each harmful fix of these findings, and makes a doubtful one unsafe. They are tried in batches. Past
    /// `fix-trials` or `deep-seconds`, a fix stays, but is not called safe.
    void vetTogether(std::vector<Diagnostic>& findings);
    /// Likewise, for an author who picks one fix and gets its edits with no further trial. Each is tried by itself,
    /// the other fixes too, and one that is left untried is taken away.
    void vetOneByOne(std::vector<Diagnostic>& findings);

private:
    /// The verdict of each fix that `fix-trials` was enough for.
    std::map<const LocatedFix*, Trial::Verdict> verdictsOn(std::vector<Batch> batches);
    Trial::Verdict verdictInAllEditions(const MappedChange& edited, const Batch& fixes);

    Workspace& workspace_;
    const Analysis& before_;
    const Cancel cancel_;
    /// The pack as written with all its editions, by their text and with `--deep`. Each is made when first needed.
    AnalysisPointer allEditionsRead_;
    AnalysisPointer allEditionsRun_;
};

} // namespace vpfx
