#pragma once

#include "core/engine/judge.hpp"
#include "core/engine/pack_report.hpp"

namespace vpfx {

/// One pack at one moment, and all that the rules found in it. It never changes, so any thread may read it.
struct Analysis {
    Analysis(const Registry& rules, Facts known) : facts(std::move(known)), judgement(judge(rules, facts)) {}

    const Facts facts;
    const Judgement judgement;

    /// As the user's settings show it.
    [[nodiscard]] PackReport report() const { return makeReport(judgement, facts, facts.settings); }
    /// With nothing ignored.
    [[nodiscard]] PackReport wholeReport() const {
        Settings everything;
        everything.limits = facts.settings.limits;
        return makeReport(judgement, facts, everything);
    }
};

using AnalysisPointer = std::shared_ptr<const Analysis>;

} // namespace vpfx
