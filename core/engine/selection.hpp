#pragma once

#include "core/engine/judge.hpp"

namespace vpfx {

/// One mistake: the finding that is shown, and the others with its cause.
struct Shown {
    const Finding* finding;
    Severity severity;
    std::vector<const Finding*> alike{};
};

/// Applies the settings and the ignore comments, drops what is replaced, and folds what has one cause. The result is
/// in reading order.
std::vector<Shown> selectFindings(const Judgement& judgement, const Pack& pack, const Settings& settings);

} // namespace vpfx
