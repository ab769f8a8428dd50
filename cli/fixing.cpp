#include "cli/fixing.hpp"

#include "core/engine/pack_report.hpp"
#include "core/report/diff.hpp"

namespace vpfx::cli {

namespace {

FixOutcome fixInMemory(Session& session, const ChosenPack& pack, const Archive& files) {
    return fixPack(files, pack.settings, session.options.unsafeFixes ? Safety::Unsafe : Safety::Safe,
                   session.workspace);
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
            const Archive files = session.workspace.read(location, pack.settings);
            const FixOutcome outcome = fixInMemory(session, pack, files);
            saveFixes(location.path, files, outcome);
            for (const std::string& fix : outcome.applied)
                session.tell(fmt::format("{}: fixed {}", location.shown, fix));
            if (outcome.unfinished)
                session.tell(location.shown + ": stopped at `fix-rounds`; run --fix again for the rest");
        } catch (const Failure& failure) {
            reporter.trouble(failure.what());
        }
    }
}

Status showFixes(Session& session, const std::vector<ChosenPack>& packs) {
    std::string patch;
    bool remaining = false;
    for (const ChosenPack& pack : packs) {
        const Archive files = session.workspace.read(pack.location, pack.settings);
        const FixOutcome outcome = fixInMemory(session, pack, files);
        patch += unifiedDiff(files, outcome, pack.location.shown);
        const PackReport left = session.workspace.analyse(outcome.files, pack.settings)->report();
        remaining |= left.reaches(pack.settings.failOn);
        session.tell(fmt::format(
            "{}: {} to make, leaving {}{}", pack.location.shown, counted(outcome.applied.size(), "change"),
            counted(left.diagnostics.size(), "finding"),
            pack.location.isZip && !outcome.applied.empty() ? "; unzip it and run --fix on the folder" : ""));
    }
    session.emitPackText(patch);
    return patch.empty() && !remaining ? Clean : Findings;
}

} // namespace vpfx::cli
