#include "cli/fixing.hpp"

#include "core/analysis/fixer.hpp"
#include "core/analysis/save.hpp"
#include "core/report/diff.hpp"

namespace vpfx::cli {

namespace {

FixOutcome fixInMemory(Session& session, const ChosenPack& pack, const FixFilter& canMake = {}) {
    session.progress.turnTo(pack.location.shown);
    return fixPack(session.workspace.read(pack.location, pack.settings), pack.settings,
                   session.options.unsafeFixes ? Safety::Unsafe : Safety::Safe, session.workspace, canMake);
}

/// Throws Failure.
void fixFolder(Session& session, Reporter& reporter, const ChosenPack& pack) {
    const PackLocation& location = pack.location;
    std::set<std::string> readOnly;
    const FixOutcome outcome = fixInMemory(session, pack, [&](const LocatedFix& fix) {
        const std::vector<std::string> files = readOnlyFilesOf(fix, location.path);
        readOnly.insert(files.begin(), files.end());
        return files.empty();
    });
    saveChange(location.path, outcome.change);
    for (const std::string& fix : outcome.applied)
        session.tell(fmt::format("{}: fixed {}", location.shown, fix));
    for (const std::string& file : readOnly)
        reporter.trouble(fmt::format("{}: {} is read-only, so it was not fixed. Make it writable, and run --fix again",
                                     location.shown, file));
    if (outcome.unfinished)
        session.tell(location.shown + ": stopped at `fix-rounds`; run --fix again for the rest");
}

} // namespace

void applyFixes(Session& session, Reporter& reporter, const std::vector<ChosenPack>& packs) {
    for (const ChosenPack& pack : packs) {
        const PackLocation& location = pack.location;
        if (location.isZip) {
            const std::string advice = fmt::format("{} is a zip, and is never changed. Unzip it, run `vpfx-lint --fix "
                                                   "FOLDER`, then `vpfx-lint pack FOLDER`",
                                                   location.shown);
            location.named ? reporter.trouble(advice) : session.tell(advice);
            continue;
        }
        try {
            fixFolder(session, reporter, pack);
        } catch (const Failure& failure) {
            reporter.trouble(failure.what());
        }
    }
}

Status showFixes(Session& session, const std::vector<ChosenPack>& packs) {
    std::string patch;
    bool remaining = false;
    for (const ChosenPack& pack : packs) {
        const FixOutcome outcome = fixInMemory(session, pack);
        patch += unifiedDiff(outcome.change, pack.location.shown);
        remaining |=
            anyOf(outcome.left, [&](const Diagnostic& found) { return found.severity >= pack.settings.failOn; });
        session.tell(fmt::format(
            "{}: {} to make, leaving {}{}", pack.location.shown, counted(outcome.applied.size(), "change"),
            counted(outcome.left.size(), "finding"),
            pack.location.isZip && !outcome.applied.empty() ? "; unzip it and run --fix on the folder" : ""));
    }
    session.emitPackText(patch);
    return patch.empty() && !remaining ? Clean : Findings;
}

} // namespace vpfx::cli
