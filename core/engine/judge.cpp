#include "core/engine/judge.hpp"

#include "core/text/strings.hpp"

namespace vpfx {

bool Judgement::hasErrors() const {
    return anyOf(findings, [](const Finding& found) {
        return found.said.severity.value_or(found.rule->severity) == Severity::Error;
    });
}

Judgement judge(const Registry& registry, const Facts& facts) {
    Judgement result;
    for (const Rule& rule : registry.rules()) {
        if (facts.pack.limit && rule.code != limitCode)
            continue;
        Sink sink(rule, result.findings, facts.settings.limits.ruleFindings);
        try {
            rule.check(facts, sink);
        } catch (const Sink::Full&) {
            if (const Rule* limit = registry.find(limitCode))
                Sink(*limit, result.findings, 1)
                    .add(Place{}, "{} has more findings than can be counted, and was stopped", rule.code)
                    .severity(rule.severity)
                    .help("fix these and run again, or raise `rule-findings` under [limits] in vpfx-lint.toml");
        } catch (const std::exception& error) {
            result.failures.push_back(fmt::format(
                "rule {} (owner: {}) failed: {}. This is a fault in vpfx-lint; please report it with the pack",
                rule.code, rule.owner, error.what()));
        }
    }
    for (const Finding& finding : result.findings)
        if (finding.order && (!result.verdict || *finding.order < *result.verdict->order))
            result.verdict = &finding;
    return result;
}

} // namespace vpfx
