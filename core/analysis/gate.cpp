#include "core/analysis/gate.hpp"

#include "core/render/deep_result.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// The findings that pass a test, as they would be shown if there were no others and nothing were ignored.
std::vector<Diagnostic> shownAlone(const RuleResults& results, const Analysis& analysis,
                                   const std::function<bool(const Finding&)>& isWanted) {
    RuleResults wanted;
    std::ranges::copy_if(results.findings, std::back_inserter(wanted.findings), isWanted);
    Facts facts = analysis.facts;
    facts.editions = nullptr;
    return makeReport(wanted, facts, analysis.showingAll()).diagnostics;
}

} // namespace

std::vector<Diagnostic> obstaclesIn(const RuleResults& results, const Analysis& analysis) {
    return shownAlone(results, analysis, &Finding::stopsGame);
}

std::string named(const Diagnostic& found) {
    const std::string place = found.where.file.empty() ? "" : " at " + fileAndLine(found.where);
    return fmt::format("{}{} ({})", found.code, place, found.message);
}

std::string whatWasNotRun(const Facts& facts) {
    if (!facts.deepResult)
        return facts.config.deep ? "the passes could not be run (S117)" : "the passes were not run, as you chose";
    const DeepResult& run = *facts.deepResult;
    if (run.ending != DeepResult::Finished)
        return "running the passes stopped at a limit (U112)";
    if (!run.unsupported.empty())
        return "some passes could not be run (U112)";
    const Cost* heavy = findIf(run.costs, [](const Cost& cost) { return cost.atLeast; });
    if (!heavy)
        return "";
    const Pass& pass = facts.graph.passes[static_cast<std::size_t>(heavy - run.costs.data())];
    return fmt::format("the run was given up in {}, which is too heavy (U110)", pass.title());
}

std::string whyNotDrawn(const Analysis& analysis, DeviceKind device) {
    const auto firstThat = [&](const std::function<bool(const Finding&)>& isWanted) {
        return named(shownAlone(analysis.results, analysis, isWanted).front());
    };
    switch (analysis.readiness()) {
    case Readiness::Ready: break;
    case Readiness::MayFreeze:
        if (device == DeviceKind::Processor)
            break;
        return "it could freeze your GPU. Mend " +
               firstThat([](const Finding& one) { return one.details.freezesGame; });
    case Readiness::EndlessLoop:
    case Readiness::HasErrors:
        return "it has errors, which count even if your config hides them. Mend " +
               firstThat([](const Finding& one) { return one.ownSeverity() == Severity::Error; });
    case Readiness::NeedsGame: return "a shader needs code that only the game has. See `vpfx-lint explain S117`";
    case Readiness::RuleFailed: return "a check failed, which is a fault in vpfx-lint. Please report it with the pack";
    }
    return "";
}

} // namespace vpfx
