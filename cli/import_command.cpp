#include "cli/commands.hpp"
#include "cli/new_pack.hpp"
#include "cli/porting.hpp"
#include "core/analysis/appender.hpp"
#include "core/analysis/importer.hpp"
#include "core/analysis/save.hpp"
#include "core/hosts/source.hpp"
#include "core/report/report.hpp"

namespace vpfx::cli {

namespace {

/// Throws Failure if it has errors, unless those are to be kept. `what` is the pack, as a sentence names it.
void requireNoErrors(const Session& session, const PackReport& report, const fs::path& folder,
                     const std::string& what) {
    if (!report.reaches(Severity::Error))
        return;
    print(session.console.out, errorsIn(report, folder));
    if (!session.options.keepsErrors)
        throw Failure("{} would have {}, so nothing was written. Mend the original, or add --keep-errors to write the "
                      "pack and mend that",
                      what, counted(report.count(Severity::Error), "error"));
}

Status tellOutcome(const Session& session, const fs::path& folder, const PackReport& report, const ImportNotes& notes,
                   const std::string& outcome) {
    print(session.console.out, gapList(notes.gaps, folder));
    for (const std::string& fix : notes.fixes)
        session.tell("note: fixed " + fix);
    for (const std::string& fault : notes.faultsOfOriginal)
        session.tell(fmt::format("warning: {}{}", toText(folder / ""), fault));
    for (const std::string& remark : notes.remarks)
        session.tell("note: " + remark);
    session.tell(outcome + '.');
    if (const std::size_t warnings = report.count(Severity::Warning); warnings > 0)
        session.tell(fmt::format("Checking it gives {}, which the first command shows, with what to do:",
                                 counted(warnings, "warning")));
    tellNextSteps(session, folder);
    return notes.liveGaps() > 0 || report.reaches(Severity::Error) ? Findings : Clean;
}

Status makePack(Session& session, const Config& config) {
    const Options& options = session.options;
    const NewPackFolder folder(toPath(options.path));
    if (folder.holds(std::string(manifestName)))
        throw Failure(
            "{} holds a pack already. Name a new folder, or add --append to put the effect at that pack's end",
            options.path);
    const port::Effect effect =
        port::readEffect(toPath(options.subject), options.pixelSize, vpfxProfile(), config.limits);
    session.progress.turnTo(options.path);
    const ImportedPack imported = importEffect(effect, folder.id, config, session.workspace);
    requireNoErrors(session, imported.report, folder.path, "the pack made from " + quote(effect.source));
    folder.write(imported.pack.files);

    const ImportNotes notes = imported.notesOn(effect);
    std::string verdict = port::verdictOn(notes.liveGaps(), whereGapsAre);
    if (imported.report.reaches(Severity::Error))
        verdict = fmt::format("It has {} for you to mend", counted(imported.report.count(Severity::Error), "error"));
    return tellOutcome(session, folder.path, imported.report, notes,
                       fmt::format("made the pack `{}` in {} from {}, {}. {}", folder.id, toText(folder.path),
                                   effect.source, effect.kind, verdict));
}

Status appendToPack(Session& session, const Config& config) {
    const Options& options = session.options;
    const fs::path folder = toPath(options.path);
    if (isFile(folder) && isArchiveFile(folder))
        throw Failure("{} is a zip, which is never changed. Unzip it, and name its folder", options.path);
    if (!isFile(folder / manifestName))
        throw Failure("{} has no pack.json to add to. Name a pack's folder, or leave out --append to make a new pack",
                      options.path);
    session.progress.turnTo(options.path);
    const Archive files = session.workspace.read({folder, options.path}, config);
    const AppendedEffect added =
        appendEffect(files, {toPath(options.subject), options.pixelSize}, config, session.workspace);
    requireNoErrors(session, added.report, folder, "with this effect the pack");
    FolderStore(folder).save(added.change);
    return tellOutcome(session, folder, added.report, added.notes, added.outcome(whereGapsAre));
}

} // namespace

Status importCommand(Session& session) {
    const Options& options = session.options;
    Config config = session.workspace.configOf({toPath(options.path), options.path});
    config.deep = options.deep.value_or(true);
    session.workspace.compiler.warmUp();
    return options.appends ? appendToPack(session, config) : makePack(session, config);
}

} // namespace vpfx::cli
