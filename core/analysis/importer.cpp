#include "core/analysis/importer.hpp"

#include "core/analysis/fixer.hpp"
#include "core/analysis/made_lists.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

bool isWarningWithSafeFix(const Diagnostic& found) {
    return found.severity == Severity::Warning && found.fix && found.fix->safe;
}

Archive filesOf(const port::NewPack& pack) {
    Archive files;
    for (const auto& [name, text] : pack.files)
        files.put(name, text);
    return files;
}

ImportedPack fixedPackOf(const port::Effect& effect, std::string_view packId, const Config& config,
                         Workspace& workspace, const Cancel& cancel) {
    ImportedPack imported{port::newPackOf(effect, packId, vpfxProfile(), config.limits), {}, {}};
    const Archive files = filesOf(imported.pack);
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

} // namespace

std::vector<std::string> ImportedPack::faultsOfOriginal() const {
    const bool wereFixesTried = !report.reaches(Severity::Error);
    std::vector<std::string> faults;
    for (const Diagnostic& found : report.diagnostics)
        if (found.severity == Severity::Warning && (wereFixesTried || !isWarningWithSafeFix(found)))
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

    MadeLists lists(effect);
    while (true) {
        ImportedPack imported = fixedPackOf(effect, packId, config, workspace, cancel);
        MadeLists::Names changed = lists.dropValuesThatWarn(imported.report.diagnostics);
        if (changed.empty()) {
            std::ranges::copy(lists.changes(), std::back_inserter(imported.fixes));
            return imported;
        }
        while (!changed.empty()) {
            const port::NewPack pack =
                port::newPackOf(lists.withListsOnlyFor(changed), packId, vpfxProfile(), config.limits);
            std::vector<Diagnostic> findings = workspace.analyse(filesOf(pack), config, cancel)->report().diagnostics;
            std::erase_if(findings, isWarningWithSafeFix);
            changed = lists.dropValuesThatWarn(findings);
        }
    }
}

} // namespace vpfx
