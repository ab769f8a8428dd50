#include "core/analysis/analysis.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// Whether it was found in compiling a shader that no pass uses.
bool isOfUnusedShader(const Finding& finding, const Shaders& shaders) {
    const Source* root = finding.origin.place.file;
    for (const IncludeLink* link = finding.origin.chain.get(); link; link = link->outer.get())
        root = link->directive.file;
    return anyOf(shaders.used,
                 [&](const Shader& shader) { return shader.isOnlyOpen && shader.file.source.get() == root; });
}

} // namespace

bool Analysis::wasRun() const {
    return anyOf(allReadings(), [](const JudgedReading* one) { return one->facts.deepResult != nullptr; });
}

Readiness Analysis::readiness() const {
    bool hasEndlessLoop = false;
    bool mayFreeze = false;
    for (const Finding& finding : results.findings) {
        if (!facts.config.openShaders.empty() && isOfUnusedShader(finding, facts.shaders))
            continue;
        mayFreeze = mayFreeze || finding.details.freezesGame;
        if (finding.rule->code == nameOf(Code::U108))
            hasEndlessLoop = true;
        else if (finding.ownSeverity() == Severity::Error)
            return Readiness::HasErrors;
    }
    if (!results.failures.empty())
        return Readiness::RuleFailed;
    if (!facts.linked())
        return hasEndlessLoop ? Readiness::HasErrors : Readiness::NeedsGame;
    if (hasEndlessLoop)
        return Readiness::EndlessLoop;
    return mayFreeze ? Readiness::MayFreeze : Readiness::Ready;
}

std::optional<LinkedPack> Analysis::drawable(DeviceKind device) const {
    const Readiness now = readiness();
    const bool mayDraw = now == Readiness::Ready || (now == Readiness::MayFreeze && device == DeviceKind::Processor);
    return mayDraw ? facts.linked() : std::nullopt;
}

std::optional<LinkedPack> Analysis::runnable() const {
    return readiness() == Readiness::EndlessLoop ? facts.linked() : drawable();
}

Config Analysis::showingAll() const {
    Config all;
    all.limits = facts.config.limits;
    all.limits.findings = npos;
    all.obeysComments = false;
    return all;
}

} // namespace vpfx
