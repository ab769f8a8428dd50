#include "core/analysis/checker.hpp"

#include "core/analysis/gate.hpp"
#include "core/analysis/trial.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::set<std::string> filesTouchedBy(const LocatedFix& fix) {
    std::set<std::string> names;
    for (const LocatedEdit& edit : fix.edits)
        names.insert(edit.where.file);
    if (fix.rename)
        names.insert(fix.rename->from);
    for (const NewFile& file : fix.newFiles)
        names.insert(file.name);
    return names;
}

std::set<std::string> readOnlyFilesOf(const LocatedFix& fix, const PackStore& store) {
    std::set<std::string> names = filesTouchedBy(fix);
    std::erase_if(names, [&](const std::string& name) { return !store.isReadOnly(name); });
    return names;
}

bool isAskedFor(const LocatedFix& fix, const FixRequest& request) {
    const bool changesNames = fix.rename || !fix.newFiles.empty();
    return !(request.keepsFileNames && changesNames) && (!request.onlyFor || fix.mends == *request.onlyFor);
}

} // namespace

AnalysisPointer Checker::checkText(Archive files, const Config& config, const Cancel& cancel) const {
    return workspace_.analyseText(std::move(files), config, cancel);
}

AnalysisPointer Checker::runPasses(const AnalysisPointer& analysis, const Cancel& cancel) const {
    return analysis->facts.config.deep ? workspace_.deepen(analysis, cancel) : analysis;
}

AnalysisPointer Checker::complete(const AnalysisPointer& analysis, const Cancel& cancel) const {
    return workspace_.complete(analysis, cancel);
}

PackReport Checker::reportWithFixes(const Analysis& analysis, const Cancel& cancel) const {
    PackReport report = analysis.report();
    FixTrier(workspace_, analysis, cancel).vetTogether(report.diagnostics);
    return report;
}

std::vector<Diagnostic> Checker::fixesToPick(const AnalysisPointer& analysis,
                                             const std::function<bool(const Diagnostic&)>& isWanted,
                                             const Cancel& cancel) const {
    std::vector<Diagnostic> findings = analysis->report().diagnostics;
    std::erase_if(findings, std::not_fn(isWanted));
    const bool mayBeSafe = anyOf(findings, [](const Diagnostic& found) { return found.fix && found.fix->safe; });
    const AnalysisPointer before = mayBeSafe ? runPasses(analysis, cancel) : analysis;
    FixTrier(workspace_, *before, cancel).vetOneByOne(findings);
    return findings;
}

FixOutcome Checker::planFixes(const Archive& files, const Config& config, const FixRequest& request,
                              const PackStore* store, const Cancel& cancel) const {
    Upgrade upgrade = request.upgradeTo.empty() ? Upgrade{Change(files)}
                                                : upgradeOf(files, config, request.upgradeTo, workspace_, cancel);
    std::set<std::string> readOnly;
    const auto canMake = [&](const LocatedFix& fix) {
        if (!isAskedFor(fix, request) || (!fix.safe && anyOf(filesTouchedBy(fix), upgrade.isReadByOlderGames)))
            return false;
        const std::set<std::string> inTheWay = store ? readOnlyFilesOf(fix, *store) : std::set<std::string>();
        readOnly.insert(inTheWay.begin(), inTheWay.end());
        return inTheWay.empty();
    };
    FixOutcome outcome = fixPack(upgrade.change.after, config, request.allowed, workspace_, canMake, cancel);
    upgrade.change.then(outcome.change);
    outcome.change = std::move(upgrade.change);
    outcome.upgraded = std::move(upgrade.done);
    outcome.notCarried = std::move(upgrade.notCarried);
    outcome.readOnly = std::move(readOnly);
    return outcome;
}

FixOutcome Checker::fix(const Archive& files, const Config& config, const FixRequest& request, PackStore& store,
                        const Cancel& cancel) const {
    FixOutcome outcome = planFixes(files, config, request, &store, cancel);
    if (outcome.changes() > 0)
        store.save(outcome.change);
    return outcome;
}

Change Checker::planToKeepValues(const AnalysisPointer& analysis, const Cancel& cancel) const {
    const AnalysisPointer run = runPasses(analysis, cancel);
    const std::vector<Diagnostic> obstacles = obstaclesIn(run->results, *run);
    if (!obstacles.empty())
        throw Failure("with these values the pack does not work. Choose others, or mend {}", named(obstacles.front()));
    if (run->readiness() == Readiness::HasErrors)
        throw Failure("with these values {}", whyNotDrawn(*run, DeviceKind::Processor));
    return withValuesWritten(run->facts, std::nullopt);
}

DrawPermission Checker::clearToDraw(const AnalysisPointer& analysis, DeviceKind device, const std::vector<Shot>& scenes,
                                    const Cancel& cancel) const {
    AnalysisPointer judged = analysis;
    if (device == DeviceKind::Gpu && judged->drawable(device))
        judged = workspace_.deepen(judged, cancel);
    if (device == DeviceKind::Gpu && judged->drawable(device) && !scenes.empty())
        judged = workspace_.deepenIn(judged, scenes, cancel);
    if (judged->drawable(device))
        return {analysis, analysis->facts.linked()};
    return {judged, std::nullopt, whyNotDrawn(*judged, device)};
}

ExportedPack Checker::exportPack(const AnalysisPointer& analysis, const ExportRequest& request,
                                 const Cancel& cancel) const {
    return exportOf(complete(analysis, cancel), request, workspace_, cancel);
}

Shipment Checker::ship(const AnalysisPointer& analysis, Shipped which, const Cancel& cancel) const {
    return shipmentOf(complete(analysis, cancel), which, workspace_, cancel);
}

} // namespace vpfx
