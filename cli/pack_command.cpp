#include "cli/commands.hpp"
#include "cli/reporter.hpp"

#include "core/report/report.hpp"

namespace vpfx::cli {

namespace {

bool isShownIn(const PackReport& report, const Diagnostic& found) {
    return anyOf(report.diagnostics, [&](const Diagnostic& shown) {
        return shown.code == found.code && shown.where.file == found.where.file && shown.message == found.message;
    });
}

void tellRefusal(const Session& session, const PackLocation& pack, const Shipment& shipment) {
    PackReport obstacles;
    obstacles.path = pack.shown;
    obstacles.diagnostics = shipment.obstacles;
    session.console.err << textFindings(obstacles, {});
    session.tell("no zip was written: " + shipment.refusal);
}

bool namesOneZip(const std::string& output) {
    return (lower(output).ends_with(".zip") || output == "-") && !isFolder(toPath(output));
}

} // namespace

Status packCommand(Session& session) {
    session.workspace.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    if (pack.isZip)
        throw Failure("{} is already a zip. Name the folder that it was made of", pack.shown);
    const Options& options = session.options;
    if (options.variant == allVariants && namesOneZip(options.output))
        throw Failure("--variant all writes a zip for each variant, so give --output a folder");
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    Reporter reporter(session, "");
    const PackReport report = reporter.add(pack, *analysis);
    const Status status = reporter.finish();
    Shipment shipment =
        session.checker.ship(analysis, options.variant == allVariants ? Shipped::EachVariant : Shipped::AsAnalysed);
    if (!shipment.refusal.empty()) {
        std::erase_if(shipment.obstacles, [&](const Diagnostic& obstacle) { return isShownIn(report, obstacle); });
        tellRefusal(session, pack, shipment);
        return std::max(status, Findings);
    }
    const auto pathOf = [&](const GameZip& zip) {
        return namesOneZip(options.output) ? toPath(options.output) : toPath(options.output) / toPath(zip.name);
    };
    if (options.variant == allVariants) {
        FolderFiles files;
        for (GameZip& zip : shipment.zips)
            files[zip.name] = std::move(zip.bytes);
        session.writeInto(toPath(options.output), files);
    } else {
        session.write(pathOf(shipment.zips.at(0)), shipment.zips.at(0).bytes);
    }
    for (const GameZip& zip : shipment.zips)
        session.tell(fmt::format("wrote {} ({})", toText(pathOf(zip)), counted(zip.files, "file")));
    for (const std::string& remark : shipment.remarks)
        session.tell(remark);
    if (options.output != "-")
        session.tell(analysis->facts.pack.howToPlay());
    return Clean;
}

} // namespace vpfx::cli
