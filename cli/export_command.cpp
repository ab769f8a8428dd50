#include "cli/commands.hpp"
#include "cli/porting.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"

namespace vpfx::cli {

namespace {

/// Throws Failure if anything would be overwritten.
void requireNewPlace(const fs::path& path, bool isZip) {
    if (!isTaken(path) ||
        (!isZip && isFolder(path) && !isTaken(path / minecraft::metaFileName) && !isTaken(path / manifestName)))
        return;
    throw Failure("{} {}, and is never overwritten. Name a new {}, or delete that one", toText(path),
                  isFolder(path) && !isZip ? "holds a pack already" : "is there already", isZip ? "zip" : "folder");
}

void writeExport(const ExportedPack& exported, const fs::path& path, bool isZip) {
    if (isZip) {
        const std::string name = toText(path.filename());
        return writeNewFiles(path.has_parent_path() ? path.parent_path() : ".",
                             {{name, exported.shipment.zips.at(0).bytes}}, name);
    }
    FolderFiles files;
    for (const auto& [name, entry] : exported.analysis->facts.pack.archive.entries)
        files[name] = entry.text();
    writeNewFiles(path, files, std::string(minecraft::metaFileName));
}

} // namespace

Status exportCommand(Session& session) {
    const Options& options = session.options;
    const fs::path path = toPath(options.output);
    const bool isZip = lower(options.output).ends_with(".zip");
    if (options.variant == allVariants)
        throw Failure("--variant: an export is one pack, so name one variant");
    requireNewPlace(path, isZip);
    session.workspace.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    if (!pack.isZip && pathWithin(pack.path, path))
        throw Failure("{} lies inside the pack, and would be shipped with it. Name a place beside the pack",
                      options.output);

    session.progress.turnTo(pack.shown);
    const AnalysisPointer source = session.workspace.analyse(pack);
    const ExportedPack exported = session.checker.exportPack(source, {options.game, options.effect});
    if (!exported.analysis) {
        print(session.console.out, errorsIn(source->report(), pack.path));
        throw Failure("nothing was written: {}", exported.shipment.refusal);
    }
    writeExport(exported, path, isZip);

    print(session.console.out, gapList(exported.gaps, path));
    for (const std::string& remark : exported.remarks)
        session.tell("note: " + remark);
    for (const std::string& remark : exported.shipment.remarks)
        if (isZip || !remark.starts_with(exported.shipment.zips.at(0).name))
            session.tell("note: " + replaceAll(remark, exported.shipment.zips.at(0).name, toText(path.filename())));
    session.tell(fmt::format("made the resource pack {}, with {}. {}.", toText(path), exported.title,
                             exported.verdict(whereGapsAre)));
    if (const std::size_t warnings = exported.analysis->report().count(Severity::Warning); warnings > 0)
        session.tell(fmt::format("Checking it gives {}, which `vpfx-lint {}` shows, with what to do.",
                                 counted(warnings, "warning"), asTyped(path)));
    if (!isZip)
        session.tell(fmt::format("`vpfx-lint pack {}` zips it.", asTyped(path)));
    session.tell(exported.shipment.howToPlay);
    return exported.isExact() ? Clean : Findings;
}

} // namespace vpfx::cli
