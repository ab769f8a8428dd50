#include "core/analysis/gate.hpp"

#include "core/render/deep_result.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// The findings of its first reading that pass a test, as they would be shown if there were no others and nothing were
/// ignored.
std::vector<Diagnostic> shownAlone(const RuleResults& results, const Analysis& analysis,
                                   const FindingFilter& isWanted) {
    Facts facts = analysis.facts;
    facts.others.clear();
    return makeReport(results, facts, analysis.showingAll(), isWanted).diagnostics;
}

/// For a pack with no error whose passes are not all connected.
std::string whyNotLinked(const Analysis& analysis) {
    const std::vector<Diagnostic> doubts = shownAlone(analysis.results, analysis, [](const Finding& one) {
        return one.rule->mishap != Mishap::None && one.ownSeverity() == Severity::Warning;
    });
    if (doubts.empty())
        return "a shader needs code that only the game has. See `vpfx-lint explain S117`";
    return "it is not known what the game would draw. Mend " + named(doubts.front());
}

bool isError(const Finding& finding) {
    return finding.ownSeverity() == Severity::Error;
}

/// For a pack with errors: words that the first of them follows. They name another game that runs the effect.
std::string adviceOnErrors(const Analysis& analysis) {
    const Pack& pack = analysis.facts.pack;
    if (analysis.facts.others.empty())
        return "it has errors, which count even if your config hides them. Mend ";
    for (const auto& other : analysis.facts.others)
        if (const Pack& there = other->facts.pack; there.reading.effect == pack.reading.effect &&
                                                   there.reading.hasPasses &&
                                                   there.profile.version != pack.profile.version &&
                                                   !anyOf(other->results.findings, isError) && other->facts.linked())
            return fmt::format(
                "it has errors in {0}, and none in {1}. To see that game, write `game = \"{1}\"` in {2}. Or mend ",
                pack.profile.name, there.profile.version, configFileName);
    return fmt::format("it has errors in {}. Mend ", pack.profile.name);
}

} // namespace

std::vector<Diagnostic> obstaclesIn(const RuleResults& results, const Analysis& analysis) {
    if (&results != &analysis.results)
        return shownAlone(results, analysis, &Finding::stopsGame);
    std::vector<Diagnostic> found =
        makeReport(results, analysis.facts, analysis.showingAll(), &Finding::stopsGame).diagnostics;
    std::erase_if(found, [](const Diagnostic& one) { return !one.stopsGame && one.code != limitCode; });
    return found;
}

std::string named(const Diagnostic& found) {
    const std::string place = found.where.file.empty() ? "" : " at " + fileAndLine(found.where);
    return fmt::format("{}{} ({})", found.code, place, found.message);
}

std::string whatWasNotRun(const Facts& facts) {
    if (facts.graph.passes.empty())
        return "";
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
    case Readiness::HasErrors: return adviceOnErrors(analysis) + firstThat(isError);
    case Readiness::NeedsGame: return whyNotLinked(analysis);
    case Readiness::RuleFailed: return "a check failed, which is a fault in vpfx-lint. Please report it with the pack";
    }
    return "";
}

} // namespace vpfx
