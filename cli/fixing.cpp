#include "cli/fixing.hpp"

#include "core/report/diff.hpp"

namespace vpfx::cli {

namespace {

FixRequest fixRequestOf(const Options& options) {
    return {options.unsafeFixes ? Safety::Unsafe : Safety::Safe};
}

/// Throws Failure.
void fixFolder(Session& session, Reporter& reporter, const ChosenPack& pack) {
    const PackLocation& location = pack.location;
    session.progress.turnTo(location.shown);
    FolderStore folder(location.path);
    const FixOutcome outcome = session.checker.fix(session.workspace.read(location, pack.config), pack.config,
                                                   fixRequestOf(session.options), folder);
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
        const FixOutcome outcome = session.checker.planFixes(session.workspace.read(pack.location, pack.config),
                                                             pack.config, fixRequestOf(session.options), nullptr);
        patch += unifiedDiff(outcome.change, pack.location.shown);
        remaining |= anyOf(outcome.left, [&](const Diagnostic& found) { return found.severity >= pack.config.failOn; });
        session.tell(fmt::format(
            "{}: {} to make, leaving {}{}", pack.location.shown, counted(outcome.applied.size(), "change"),
            counted(outcome.left.size(), "finding"),
            pack.location.isZip && !outcome.applied.empty() ? "; unzip it and run --fix on the folder" : ""));
    }
    session.emitPackText(patch);
    return patch.empty() && !remaining ? Clean : Findings;
}

} // namespace vpfx::cli
