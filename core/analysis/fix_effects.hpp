#pragma once

#include "core/analysis/trial.hpp"

namespace vpfx {

/// The marks of all its findings, in each edition that was tried too.
std::set<FindingMark> marksIn(const Analysis& analysis);

/// Compares the findings and the pictures of a pack before and after some fixes.
Trial::Verdict verdictOn(const Analysis& before, const MappedChange& edited, const Analysis& after, const Batch& fixes);

} // namespace vpfx
