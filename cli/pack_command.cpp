#include "cli/commands.hpp"
#include "cli/reporter.hpp"

#include "core/analysis/edition_trier.hpp"
#include "core/analysis/shipping.hpp"
#include "core/report/report.hpp"

namespace vpfx::cli {

namespace {

/// What goes into the zip that the game never reads, by its top folder or its name.
std::vector<std::string> unusedParts(const Pack& pack) {
    std::map<std::string_view, bool> folderIsUsed;
    const auto topOf = [](std::string_view name) { return name.substr(0, name.find('/') + 1); };
    const auto isUsed = [&](const std::string& name) {
        return pack.uses(name) && (!name.starts_with("shaders/") || !pngHeader(pack.archive.file(name)->text()).area());
    };
    for (const auto& [name, entry] : pack.archive.entries)
        folderIsUsed[topOf(name)] |= isUsed(name);
    std::vector<std::string> parts;
    for (const auto& [name, entry] : pack.archive.entries)
        if (const std::string part =
                quote(topOf(name).empty() || folderIsUsed[topOf(name)] ? std::string_view(name) : topOf(name));
            !isUsed(name) && (parts.empty() || parts.back() != part))
            parts.push_back(part);
    return parts;
}

/// Whether the game could not run it, which is then told.
bool isStopped(const Session& session, const PackLocation& pack, const Analysis& analysis) {
    const std::vector<Diagnostic> obstacles = analysis.obstaclesToGame();
    if (obstacles.empty())
        return false;
    session.tell("no zip was written: the game could not run it. Your config or a comment hide or lower these errors, "
                 "which must be mended all the same:");
    PackReport hidden;
    hidden.path = pack.shown;
    hidden.diagnostics = obstacles;
    session.console.err << textReport(hidden, {});
    return true;
}

std::vector<std::optional<Variant>> editionsToShip(const Options& options, const Facts& facts) {
    if (options.variant != allVariants)
        return {facts.settings.variant};
    const std::vector<Variant> variants = variantsOf(facts);
    if (variants.empty())
        throw Failure("--variant: no variant in {} names a setting of this pack. Add one, or leave out --variant",
                      facts.settings.configFile->name());
    return {variants.begin(), variants.end()};
}

bool namesOneZip(const std::string& output) {
    return (lower(output).ends_with(".zip") || output == "-") && !isFolder(toPath(output));
}

} // namespace

Status packCommand(Session& session) {
    session.workspace.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    if (pack.isZip)
        throw Failure("{} is already a zip. Name the folder that holds pack.json", pack.shown);
    const Options& options = session.options;
    if (options.variant == allVariants && namesOneZip(options.output))
        throw Failure("--variant all writes a zip for each variant, so give --output a folder");
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    const Facts& facts = analysis->facts;
    Reporter reporter(session, "");
    reporter.add(pack, *analysis);
    if (const Status status = reporter.finish(); status != Clean) {
        session.tell("no zip was written: fix the findings above first");
        return status;
    }
    if (isStopped(session, pack, *analysis))
        return Findings;
    std::vector<AnalysisPointer> editions;
    for (const std::optional<Variant>& variant : editionsToShip(options, facts)) {
        editions.push_back(asShipped(session.workspace, analysis, variant));
        if (editions.back() != analysis && isStopped(session, pack, *editions.back()))
            return Findings;
    }
    for (const AnalysisPointer& edition : editions) {
        const Pack& shipped = edition->facts.pack;
        const fs::path zip =
            namesOneZip(options.output) ? toPath(options.output) : toPath(options.output) / zipNameOf(shipped);
        session.write(zip, writeZip(shipped.archive));
        session.tell(fmt::format("wrote {} ({})", toText(zip), counted(shipped.archive.entries.size(), "file")));
    }
    if (const std::vector<std::string> unused = unusedParts(facts.pack); !unused.empty())
        session.tell(fmt::format("the zip also holds what the game does not use: {}. To leave any of it out, name it "
                                 "under `leave-out` in vpfx-lint.toml",
                                 join(unused, ", ")));
    if (options.output != "-")
        session.tell(facts.pack.profile.howToPlay);
    return Clean;
}

} // namespace vpfx::cli
