#pragma once

#include "core/engine/judge.hpp"
#include "core/engine/pack_report.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

/// One pack at one moment, and all that the rules found in it. It never changes, so any thread may read it.
struct Analysis {
    Analysis(const Registry& rules, Facts known) : facts(std::move(known)), judgement(judge(rules, facts)) {}

    const Facts facts;
    const Judgement judgement;

    /// The pack, if the built-in device can run it. An endless loop is no danger there.
    [[nodiscard]] std::optional<LinkedPack> runnable() const {
        const auto stops = [](const Finding& finding) {
            return finding.said.severity.value_or(finding.rule->severity) == Severity::Error &&
                   finding.rule->code != nameOf(Code::U108);
        };
        return anyOf(judgement.findings, stops) ? std::nullopt : facts.linked();
    }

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
