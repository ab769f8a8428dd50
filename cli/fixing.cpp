#include "cli/fixing.hpp"

#include "core/report/diff.hpp"

namespace vpfx::cli {

namespace {

FixRequest fixRequestOf(const Options& options, const Config& config) {
    return options.unsafeFixes ? FixRequest{.allowed = Safety::Unsafe, .upgradeTo = config.wanted.game} : FixRequest();
}

void tellWhatWasNotCarried(const Session& session, const PackLocation& pack, const FixOutcome& outcome) {
    for (const std::string& remark : outcome.notCarried)
        session.tell(fmt::format("{}: note: {}", pack.shown, remark));
}

/// Throws Failure.
void fixFolder(Session& session, Reporter& reporter, const ChosenPack& pack) {
    const PackLocation& location = pack.location;
    session.progress.turnTo(location.shown);
    FolderStore folder(location.path);
    const FixOutcome outcome = session.checker.fix(session.workspace.read(location, pack.config), pack.config,
                                                   fixRequestOf(session.options, pack.config), folder);
    if (!outcome.upgraded.empty())
        session.tell(fmt::format("{}: {}", location.shown, outcome.upgraded));
    tellWhatWasNotCarried(session, location, outcome);
    for (const std::string& fix : outcome.applied)
        session.tell(fmt::format("{}: fixed {}", location.shown, fix));
    for (const std::string& undone : outcome.leftUndone()) {
        const std::string remark = fmt::format("{}: {}", location.shown, undone);
        outcome.readOnly.empty() ? session.tell(remark) : reporter.trouble(remark);
    }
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
        session.progress.turnTo(pack.location.shown);
        const FixOutcome outcome =
            session.checker.planFixes(session.workspace.read(pack.location, pack.config), pack.config,
                                      fixRequestOf(session.options, pack.config), nullptr);
        tellWhatWasNotCarried(session, pack.location, outcome);
        patch += unifiedDiff(outcome.change, pack.location.shown);
        remaining |= anyOf(outcome.left, [&](const Diagnostic& found) { return found.severity >= pack.config.failOn; });
        session.tell(
            fmt::format("{}: {} to make, leaving {}{}", pack.location.shown, counted(outcome.changes(), "change"),
                        counted(outcome.left.size(), "finding"),
                        pack.location.isZip && outcome.changes() > 0 ? "; unzip it and run --fix on the folder" : ""));
    }
    session.emitPackText(patch);
    return patch.empty() && !remaining ? Clean : Findings;
}

} // namespace vpfx::cli
