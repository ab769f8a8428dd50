#include "cli/commands.hpp"
#include "cli/reporter.hpp"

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

} // namespace

Status packCommand(Session& session) {
    session.compiler.warmUp();
    const PackLocation pack = session.namedPack();
    if (pack.isZip)
        throw Failure("{} is already a zip. Name the folder that holds pack.json", pack.shown);
    const Settings settings = session.settingsFor(pack);
    Facts facts(pack.read(settings.limits), settings, session.compiler);
    Reporter reporter(session, "");
    const PackReport report = reporter.add(pack, judge(session.console.rules, facts), facts);
    const Status status = reporter.finish();
    if (status != Clean || !report.accepts.value_or(false)) {
        session.tell(
            status == Clean
                ? "no zip was written: the game would refuse it. Run `vpfx-lint --no-config` on the folder to see why"
                : "no zip was written: fix the findings above first");
        return std::max(status, Findings);
    }
    fs::path zip = toPath(session.options.output);
    if (!lower(session.options.output).ends_with(".zip") || isFolder(zip))
        zip /= zipNameOf(facts.pack);
    session.write(zip, writeZip(facts.pack.archive));
    session.tell(fmt::format("wrote {} ({})", toText(zip), counted(facts.pack.archive.entries.size(), "file")));
    return Clean;
}

} // namespace vpfx::cli
