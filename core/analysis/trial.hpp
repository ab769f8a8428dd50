#pragma once

#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"

namespace vpfx {

/// Fixes of one analysis that can be made in one step.
using Batch = std::vector<const LocatedFix*>;

/// Puts each fix into a batch with others of its kind whose edits it does not touch. They keep their order.
std::vector<Batch> inBatches(const std::vector<Diagnostic>& findings,
                             const std::function<bool(const LocatedFix&)>& wanted);

/// Fixes, made in memory and checked. This is the one judge of what a fix is worth, for `--fix`, reports and the
/// editor.
struct Trial {
    enum Verdict {
        Sound,    ///< Their findings went, they caused none, and as far as the pack was run its pictures are the same.
        Doubtful, ///< Their findings went, but a picture changed or they caused a warning or a note.
        Harmful,  ///< They cannot be made, a finding stayed, or they brought an error.
    };

    Verdict verdict = Harmful;
    std::optional<Change> change{};
    AnalysisPointer after{}; ///< It was run with `--deep` if the one before was.
};

/// Throws Cancelled.
Trial tryFixes(Workspace& workspace, const Analysis& before, const Batch& fixes, const Cancel& cancel = {});

/// Whether the user gets all the safe fixes or none, or can pick one.
enum class Offered { Together, OneByOne };

/// Tries the fixes that these findings call safe. One that is doubtful becomes unsafe, as does one left untried past
/// `fix-trials`, and one that is harmful is taken away. Throws Cancelled.
void vetFixes(Workspace& workspace, const Analysis& analysis, std::vector<Diagnostic>& findings,
              Offered offered = Offered::Together, const Cancel& cancel = {});

} // namespace vpfx
