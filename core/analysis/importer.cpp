#include "core/analysis/importer.hpp"

#include "core/analysis/fixer.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

bool isUndefinedValue(const Diagnostic& found) {
    // Not U104: desktop GPUs agree on falling edges.
    return found.severity == Severity::Warning &&
           has(std::array{"U101", "U102", "U103", "U105", "U106", "U107"}, found.code);
}

ImportedPack importEffect(const port::Effect& effect, std::string_view packId, const Config& configured,
                          Workspace& workspace, const Cancel& cancel) {
    Config config;
    config.profile = configured.profile;
    config.limits = configured.limits;
    config.deep = configured.deep;

    ImportedPack imported{port::newPackOf(effect, packId, vpfxProfile(), config.limits), {}, {}};
    Archive files;
    for (const auto& [name, text] : imported.pack.files)
        files.put(name, text);
    imported.report = workspace.analyse(files, config, cancel)->report();
    std::vector<Diagnostic>& findings = imported.report.diagnostics;
    if (imported.report.reaches(Severity::Error))
        return imported;

    if (anyOf(findings,
              [](const Diagnostic& found) { return isUndefinedValue(found) && found.fix && found.fix->safe; })) {
        const auto mendsValue = [](const LocatedFix& fix) { return fix.mends.front().code.starts_with('U'); };
        FixOutcome outcome = fixPack(files, config, Safety::Safe, workspace, mendsValue, cancel);
        for (auto& [name, text] : imported.pack.files)
            text = outcome.change.after.file(name)->text();
        imported.fixes = std::move(outcome.applied);
        findings = std::move(outcome.left);
    }

    return imported;
}

} // namespace vpfx
