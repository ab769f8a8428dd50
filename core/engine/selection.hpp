#pragma once

#include "core/engine/editions.hpp"

namespace vpfx {

/// One mistake: the finding that is shown, and the others with its cause.
struct ShownFinding {
    const Finding* finding;
    Severity severity;
    std::vector<const Finding*> alike{};
    /// For what the pack does not show as it is written: the editions that do. The finding is the first one's.
    std::vector<const Edition*> editions{};
};

/// Applies the config and the ignore comments, drops what is replaced, and folds what has one cause. The result is
/// in reading order. It has what only other editions show, if they were tried: at most a warning, but for a variant.
std::vector<ShownFinding> selectFindings(const RuleResults& results, const Facts& facts, const Config& config);

} // namespace vpfx
