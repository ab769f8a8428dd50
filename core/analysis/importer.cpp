#include "core/analysis/importer.hpp"

#include "core/analysis/fixer.hpp"
#include "core/hosts/formula.hpp"
#include "core/port/parameters.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool isWarningWithSafeFix(const Diagnostic& found) {
    return found.severity == Severity::Warning && found.fix && found.fix->safe;
}

ImportedPack fixedPackOf(const port::Effect& effect, std::string_view packId, const Config& config,
                         Workspace& workspace, const Cancel& cancel) {
    ImportedPack imported{port::newPackOf(effect, packId, vpfxProfile(), config.limits), {}, {}};
    Archive files;
    for (const auto& [name, text] : imported.pack.files)
        files.put(name, text);
    imported.report = workspace.analyse(files, config, cancel)->report();
    std::vector<Diagnostic>& findings = imported.report.diagnostics;
    if (imported.report.reaches(Severity::Error) || !anyOf(findings, isWarningWithSafeFix))
        return imported;

    std::set<std::string, std::less<>> codes;
    for (const Diagnostic& found : findings)
        if (isWarningWithSafeFix(found))
            codes.emplace(found.code);
    // One fix may uncover an undefined value behind it.
    const auto isWanted = [&](const LocatedFix& fix) {
        return codes.contains(fix.mends.front().code) || fix.mends.front().code.starts_with('U');
    };
    FixOutcome outcome = fixPack(files, config, Safety::Safe, workspace, isWanted, cancel);
    imported.pack.files.clear();
    for (const auto& [name, entry] : outcome.change.after.entries)
        imported.pack.files.emplace(name, entry.text());
    imported.fixes = std::move(outcome.applied);
    findings = std::move(outcome.left);
    return imported;
}

/// Gives whether any list has changed.
bool dropValuesThatWarn(port::Effect& effect, const PackReport& report, bool mayApproach) {
    bool hasChanged = false;
    for (port::Parameter& parameter : effect.parameters) {
        const std::vector<std::string> names = port::namesOf(parameter, vpfxProfile());
        for (std::size_t at = 0; at < parameter.components.size(); ++at) {
            port::Parameter::Component& component = parameter.components[at];
            const std::vector<double> before = component.choices;
            for (const Diagnostic& found : report.diagnostics)
                if (found.severity == Severity::Warning && found.settings.contains(names[at]) && !component.isHostsList)
                    if (const std::optional<double> value = port::leadingNumber(found.settings.at(names[at])))
                        port::dropChoice(component, *value, mayApproach && parameter.type != port::intType);
            hasChanged = hasChanged || component.choices != before;
        }
    }
    return hasChanged;
}

} // namespace

std::vector<std::string> ImportedPack::faultsOfOriginal() const {
    std::vector<std::string> faults;
    for (const Diagnostic& found : report.diagnostics)
        if (found.severity == Severity::Warning && !isWarningWithSafeFix(found)) // fixes wait while there is an error
            faults.push_back(fmt::format("{}{}: {} ({}). That comes from the original, and has no safe fix",
                                         found.where.file,
                                         found.where.region ? fmt::format(":{}", found.where.region->begin.line) : "",
                                         found.message, found.code));
    return faults;
}

ImportedPack importEffect(port::Effect effect, std::string_view packId, const Config& configured, Workspace& workspace,
                          const Cancel& cancel) {
    Config config;
    config.profile = configured.profile;
    config.limits = configured.limits;
    config.deep = configured.deep;
    config.triesOtherValues = true;

    // Linting tries the ends of a list, so each round may show that the next value goes wrong too. The lists only
    // shrink after the first rounds, so this ends.
    constexpr int roundsThatAddValues = 2;
    for (int round = 0;; ++round) {
        ImportedPack imported = fixedPackOf(effect, packId, config, workspace, cancel);
        if (!dropValuesThatWarn(effect, imported.report, round < roundsThatAddValues))
            return imported;
    }
}

} // namespace vpfx
