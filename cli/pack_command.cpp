#include "cli/commands.hpp"
#include "cli/reporter.hpp"
#include "core/report/report.hpp"

namespace vpfx::cli {

namespace {

/// `<pack_id>-<version>.zip`, which is one plain file name whatever the version holds.
std::string zipNameOf(const Pack& pack) {
    std::string version;
    for (const char c : pack.manifest->string("version")->text.substr(0, 64))
        if (isWordChar(c) || c == '-' || c == '+' || (c == '.' && !version.ends_with('.')))
            version += c;
        else if (!version.ends_with('_'))
            version += '_';
    return fmt::format("{}-{}.zip", pack.id->text, version);
}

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

void tellOfObstacles(const Session& session, const PackLocation& pack, const std::vector<Diagnostic>& obstacles) {
    session.tell(
        "no zip was written: the game could not run it. Your settings or a comment hide or lower these errors, "
        "which must be mended all the same:");
    PackReport hidden;
    hidden.path = pack.shown;
    hidden.diagnostics = obstacles;
    session.console.err << textReport(hidden, {});
}

} // namespace

Status packCommand(Session& session) {
    session.workspace.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    if (pack.isZip)
        throw Failure("{} is already a zip. Name the folder that holds pack.json", pack.shown);
    const AnalysisPointer analysis = session.workspace.analyse(pack);
    const Facts& facts = analysis->facts;
    Reporter reporter(session, "");
    reporter.add(pack, *analysis);
    if (const Status status = reporter.finish(); status != Clean) {
        session.tell("no zip was written: fix the findings above first");
        return status;
    }
    if (const std::vector<Diagnostic> obstacles = analysis->obstaclesToGame(); !obstacles.empty()) {
        tellOfObstacles(session, pack, obstacles);
        return Findings;
    }
    fs::path zip = toPath(session.options.output);
    if ((!lower(session.options.output).ends_with(".zip") && zip != "-") || isFolder(zip))
        zip /= zipNameOf(facts.pack);
    session.write(zip, writeZip(facts.pack.archive));
    session.tell(fmt::format("wrote {} ({})", toText(zip), counted(facts.pack.archive.entries.size(), "file")));
    if (const std::vector<std::string> unused = unusedParts(facts.pack); !unused.empty())
        session.tell(fmt::format("the zip also holds what the game does not use: {}. To leave any of it out, name it "
                                 "under `leave-out` in vpfx-lint.toml",
                                 join(unused, ", ")));
    return Clean;
}

} // namespace vpfx::cli
