#include "core/analysis/analysis.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

Readiness Analysis::readiness() const {
    bool hasEndlessLoop = false;
    for (const Finding& finding : judgement.findings) {
        if (finding.rule->code == nameOf(Code::U108))
            hasEndlessLoop = true;
        else if (finding.ownSeverity() == Severity::Error)
            return Readiness::HasErrors;
    }
    if (!judgement.failures.empty())
        return Readiness::RuleFailed;
    if (!facts.linked())
        return hasEndlessLoop ? Readiness::HasErrors : Readiness::NeedsGame;
    return hasEndlessLoop ? Readiness::EndlessLoop : Readiness::Ready;
}

std::optional<LinkedPack> Analysis::drawable() const {
    return readiness() == Readiness::Ready ? facts.linked() : std::nullopt;
}

std::optional<LinkedPack> Analysis::runnable() const {
    const Readiness now = readiness();
    return now == Readiness::Ready || now == Readiness::EndlessLoop ? facts.linked() : std::nullopt;
}

Settings Analysis::showingAll() const {
    Settings all;
    all.limits = facts.settings.limits;
    all.limits.findings = npos;
    all.obeysComments = false;
    return all;
}

std::vector<Diagnostic> Analysis::obstaclesToGame() const {
    std::vector<Diagnostic> all = makeReport(judgement, facts, showingAll()).diagnostics;
    std::erase_if(all, [](const Diagnostic& found) { return !found.stopsGame; });
    return all;
}

} // namespace vpfx
