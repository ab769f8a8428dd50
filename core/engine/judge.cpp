#include "core/engine/judge.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

/// What is wrong with the pack as a whole stays as it is.
static void lowerErrorsOfEffect(RuleResults& results, const Pack& pack) {
    for (Finding& finding : results.findings)
        if (const Source* file = finding.origin.place.file;
            file && file->name() != pack.format().manifestFile && finding.rule->code != limitCode)
            finding.severity(std::min(finding.ownSeverity(), Severity::Warning));
}

std::vector<const JudgedReading*> JudgedReading::allReadings() const {
    std::vector<const JudgedReading*> all{this};
    for (const std::shared_ptr<const JudgedReading>& other : facts.others)
        all.push_back(other.get());
    return all;
}

std::vector<const JudgedReading*> JudgedReading::readingsInGame() const {
    std::vector<const JudgedReading*> readings = allReadings();
    std::erase_if(readings, [&](const JudgedReading* one) { return &one->facts.pack.profile != &facts.pack.profile; });
    return readings;
}

RuleResults judge(const Registry& registry, const Facts& facts, const Cancel& cancel, const RuleResults* earlier) {
    const Limits& limits = facts.config.limits;
    RuleResults result;
    RuleContext context(limits.ruleMegasteps * 1'000'000, cancel);
    // What a stopped rule might still have found is no worse than the rule's own severity.
    const auto reportStop = [&](const Rule& stopped, std::string_view why, std::string_view advice, Limit limit) {
        context.steps.refill();
        if (const Rule* rule = registry.find(limitCode))
            Sink(*rule, result.findings, 1, context)
                .add(Place{}, "{} {}, and was stopped", stopped.code, why)
                .severity(stopped.severity)
                .cause(std::string(why))
                .help("{}, or raise `{}` under [limits] in vpfx-lint.toml", advice, specOf(limit).key);
    };
    const auto isStop = [](const Finding& finding) { return finding.rule->code == limitCode; };
    const bool mayKeep = earlier && earlier->failures.empty() && !anyOf(earlier->findings, isStop);
    for (const Rule& rule : registry.rules()) {
        cancel.check();
        if (!rule.formats.has(facts.pack.format()))
            continue;
        if (facts.pack.limit && rule.code != limitCode) // there is no pack to judge
            continue;
        if (mayKeep && rule.needsOnlyText) {
            std::ranges::copy_if(earlier->findings, std::back_inserter(result.findings),
                                 [&](const Finding& finding) { return finding.rule == &rule; });
            continue;
        }
        context.steps.refill();
        Sink sink(rule, result.findings, limits.ruleFindings, context);
        try {
            rule.check(facts, sink);
        } catch (const Sink::Full&) {
            reportStop(rule, "has more findings than can be counted", "fix these and run again", &Limits::ruleFindings);
        } catch (const OutOfSteps&) {
            reportStop(rule, "takes too many steps on these shaders", "break up the longest function",
                       &Limits::ruleMegasteps);
        } catch (const std::exception& error) {
            result.failures.push_back(fmt::format(
                "rule {} (owner: {}) failed: {}. This is a fault in vpfx-lint; please report it with the pack",
                rule.code, rule.owner, error.what()));
        }
    }
    if (facts.pack.isDormant)
        lowerErrorsOfEffect(result, facts.pack);
    for (const Finding& finding : result.findings)
        if (finding.order && (!result.verdict || *finding.order < *result.verdict->order))
            result.verdict = &finding;
    return result;
}

} // namespace vpfx
