#include "cli/fixing.hpp"

#include "core/engine/pack_report.hpp"
#include "core/report/diff.hpp"

namespace vpfx::cli {

namespace {

FixOutcome fixInMemory(Session& session, const ChosenPack& pack, const Archive& files) {
    return fixPack(files, pack.settings, session.options.unsafeFixes ? Safety::Unsafe : Safety::Safe,
                   session.console.rules, session.compiler);
}

void save(Session& session, const fs::path& folder, const Archive& before, const FixOutcome& after) {
    for (const Rename& rename : after.renames) {
        // In two steps: where case does not matter, a rename that changes only case can do nothing.
        const fs::path between = folder / toPath(rename.to + ".renaming");
        std::error_code error;
        fs::rename(folder / toPath(rename.from), between, error);
        if (!error)
            fs::rename(between, folder / toPath(rename.to), error);
        if (error)
            throw Failure("cannot rename {}: {}. Close any program that has it open",
                          toText(folder / toPath(rename.from)), error.message());
    }
    for (const auto& [name, entry] : before.entries)
        if (const Entry& fixed = after.files.entries.at(after.newName(name)); fixed.text() != entry.text())
            session.write(folder / toPath(fixed.name()), fixed.text());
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
            const Archive files = location.read(pack.settings.limits);
            const FixOutcome outcome = fixInMemory(session, pack, files);
            save(session, location.path, files, outcome);
            for (const std::string& fix : outcome.applied)
                session.tell(fmt::format("{}: fixed {}", location.shown, fix));
        } catch (const Failure& failure) {
            reporter.trouble(failure.what());
        }
    }
}

Status showFixes(Session& session, const std::vector<ChosenPack>& packs) {
    std::string patch;
    bool remaining = false;
    for (const ChosenPack& pack : packs) {
        const Archive files = pack.location.read(pack.settings.limits);
        const FixOutcome outcome = fixInMemory(session, pack, files);
        patch += unifiedDiff(files, outcome, pack.location.shown);
        const PackReport left = lint(outcome.files, pack.settings, session.console.rules, session.compiler);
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
