#pragma once

#include "core/engine/editions.hpp"
#include <functional>

namespace vpfx {

/// One mistake: the finding that is shown, and the others with its cause.
struct ShownFinding {
    const Finding* finding;
    Severity severity;
    std::vector<const Finding*> alike{};
    /// For what the pack does not show as it is written: the editions that do. The finding is the first one's.
    std::vector<const Edition*> editions{};
    const Facts* reading = nullptr; ///< In which it was found.
    /// Where only some of the games that were judged show it: those, the oldest first.
    std::vector<const Profile*> games{};
    bool stopsGame = false; ///< In some version, on each of its back ends.
};

using FindingFilter = std::function<bool(const Finding&)>;

/// Applies the config and the ignore comments, drops what is replaced, and folds what has one cause. The result is
/// in reading order. It has what only other editions show, if they were tried: at most a warning, but for a variant.
/// It has what the pack's other readings show too. With `isWanted`, it is as if there were no other findings.
std::vector<ShownFinding> selectFindings(const RuleResults& results, const Facts& facts, const Config& config,
                                         const FindingFilter& isWanted = {});

} // namespace vpfx
