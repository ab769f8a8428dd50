#include "core/analysis/analysis.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// Whether it was found in compiling a shader that no pass uses.
bool isOfDraft(const Finding& finding, const Shaders& shaders) {
    const Source* root = finding.origin.place.file;
    for (const IncludeLink* link = finding.origin.chain.get(); link; link = link->outer.get())
        root = link->directive.file;
    return anyOf(shaders.used,
                 [&](const Shader& shader) { return shader.isDraft && shader.file.source.get() == root; });
}

} // namespace

Readiness Analysis::readiness() const {
    bool hasEndlessLoop = false;
    for (const Finding& finding : judgement.findings) {
        if (!facts.settings.drafts.empty() && isOfDraft(finding, facts.shaders))
            continue;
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
    std::erase_if(all, [](const Diagnostic& found) { return !found.stopsGame || !found.settings.empty(); });
    return all;
}

} // namespace vpfx
