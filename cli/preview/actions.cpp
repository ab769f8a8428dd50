#include "cli/preview/actions.hpp"

#include "core/analysis/fixer.hpp"
#include "core/analysis/shipping.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <set>

namespace vpfx::preview {

namespace {

void requireChangeable(const LivePack& pack) {
    if (!pack.canChange())
        throw Failure("a zip cannot be changed. Unpack it, and preview the folder");
}

/// Those with which the command line would check the pack as it is written.
Settings lintingSettings(const LivePack& pack) {
    Settings settings = pack.workspace.settingsFor(pack.location);
    settings.deep = settings.deep || !pack.keeper.isInBrowser;
    settings.triesOtherValues = true;
    return settings;
}

FixFilter onlyFixOf(std::size_t finding, const Analysis& analysis) {
    const std::vector<Diagnostic> findings = analysis.report().diagnostics;
    const std::optional<LocatedFix> wanted = finding < findings.size() ? findings[finding].fix : std::nullopt;
    if (!wanted)
        throw Failure("that finding has no fix any more. Look again");
    return [mends = wanted->mends](const LocatedFix& fix) { return fix.mends == mends; };
}

void requireShippable(const Analysis& analysis) {
    const Severity failOn = analysis.facts.settings.failOn;
    if (analysis.report().reaches(failOn))
        throw Failure("the pack has {}. Mend those under Findings first",
                      failOn == Severity::Error ? "errors"
                                                : "findings that `fail-on` in vpfx-lint.toml does not allow");
    if (const std::vector<Diagnostic> hidden = analysis.obstaclesToGame(); !hidden.empty())
        throw Failure(
            "the game could not run it. Your config or a comment hides {}, which must be mended all the same: {}",
            hidden.front().code, hidden.front().message);
}

} // namespace

std::vector<std::string> keepValues(LivePack& pack, std::size_t edition) {
    requireChangeable(pack);
    const AnalysisPointer analysis = pack.current(edition);
    const Facts& facts = analysis->facts;
    const LocatedFix edits = locateFix({"", editsToShip(facts.pack, facts.tuning, std::nullopt)});
    pack.keepValues(Edited::of(facts.pack.archive, std::array{&edits}).value().change);
    std::set<std::string> files;
    for (const LocatedEdit& edit : edits.edits)
        files.insert(edit.where.file);
    return {files.begin(), files.end()};
}

std::vector<std::string> applyFixes(LivePack& pack, std::size_t edition, WantedFixes wanted, const Cancel& cancel) {
    requireChangeable(pack);
    const AnalysisPointer analysis = pack.current(edition);
    if (!analysis->facts.settings.allChoices().empty())
        throw Failure("fixes are made for the pack as it is written. Keep or reset the values under Settings first");
    const FixFilter filter = wanted.finding ? onlyFixOf(*wanted.finding, *analysis) : FixFilter();
    const FixOutcome outcome =
        fixPack(analysis->facts.pack.archive, lintingSettings(pack), wanted.allowed, pack.workspace, filter, cancel);
    if (outcome.applied.empty())
        throw Failure("when it was tried, it {}. Mend the finding by hand, as its help says",
                      wanted.allowed == Safety::Safe ? "changed the picture or caused another finding"
                                                     : "did not help");
    pack.keeper.save(outcome.change);
    return outcome.applied;
}

GameZip zipForGame(LivePack& pack, std::size_t edition, const Cancel& cancel) {
    AnalysisPointer analysis = pack.current(edition);
    const std::optional<Variant> variant = analysis->facts.settings.variant;
    if (lintingSettings(pack).deep)
        analysis = pack.workspace.deepen(analysis, cancel);
    if (!variant)
        analysis = pack.workspace.withEditions(analysis, cancel);
    requireShippable(*analysis);
    const AnalysisPointer shipped = asShipped(pack.workspace, analysis, variant);
    if (const std::vector<Diagnostic> obstacles = shipped->obstaclesToGame(); !obstacles.empty())
        throw Failure("with these values the game could not run it: {}. Choose others", obstacles.front().message);
    return {zipNameOf(shipped->facts.pack), writeZip(shipped->facts.pack.archive)};
}

} // namespace vpfx::preview
