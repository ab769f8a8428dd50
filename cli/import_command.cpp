#include "cli/commands.hpp"
#include "cli/new_pack.hpp"
#include "core/analysis/importer.hpp"
#include "core/hosts/source.hpp"
#include "core/report/report.hpp"

namespace vpfx::cli {

namespace {

std::string errorsIn(PackReport report, const NewPackFolder& folder) {
    report.path = toText(folder.path);
    constexpr std::size_t mostShown = 5;
    std::erase_if(report.diagnostics, [](const Diagnostic& found) { return found.severity != Severity::Error; });
    report.diagnostics.resize(std::min(report.diagnostics.size(), mostShown));
    return textFindings(report, {});
}

std::string gapList(const std::vector<port::MarkedGap>& gaps, const NewPackFolder& folder, bool live) {
    std::string lines;
    for (const port::MarkedGap& gap : gaps)
        if (gap.isLive == live)
            lines +=
                printable(fmt::format("{}:{}: {}", toText(folder.path / toPath(gap.file)), gap.line, gap.sentence())) +
                '\n';
    return lines;
}

void tellOutcome(const Session& session, const port::Effect& effect, const NewPackFolder& folder,
                 const PackReport& report, std::size_t gaps) {
    for (const std::string& remark : effect.remarks)
        session.tell("note: " + remark);
    if (effect.credits.licence.empty())
        session.tell(fmt::format("note: {}", port::noLicenceAdvice));
    std::string verdict = port::verdictOn(gaps, "listed above and ");
    if (report.reaches(Severity::Error))
        verdict = fmt::format("It has {} for you to mend", counted(report.count(Severity::Error), "error"));
    session.tell(fmt::format("made the pack `{}` in {} from {}, {}. {}.", folder.id, toText(folder.path), effect.source,
                             effect.kind, verdict));
    if (const std::size_t warnings = report.count(Severity::Warning); warnings > 0)
        session.tell(fmt::format("Checking it gives {}, which the first command shows, with what to do:",
                                 counted(warnings, "warning")));
    folder.tellNextSteps(session);
}

} // namespace

Status importCommand(Session& session) {
    const Options& options = session.options;
    const NewPackFolder folder(toPath(options.path));
    Config config = session.workspace.configOf({folder.path, options.path});
    config.deep = options.deep.value_or(true);
    session.workspace.compiler.warmUp();

    const port::Effect effect =
        port::readEffect(toPath(options.subject), options.pixelSize, vpfxProfile(), config.limits);
    session.progress.turnTo(options.path);
    const ImportedPack imported = importEffect(effect, folder.id, config, session.workspace);
    const auto& [pack, report, fixes] = imported;
    const bool hasErrors = report.reaches(Severity::Error);
    if (hasErrors)
        print(session.console.out, errorsIn(report, folder));
    if (hasErrors && !options.keepsErrors)
        throw Failure("the pack made from {} would have {}, so nothing was written. Mend the original, or add "
                      "--keep-errors to write the pack and mend that",
                      quote(effect.source), counted(report.count(Severity::Error), "error"));
    folder.write(pack.files);

    const std::vector<port::MarkedGap> gaps = pack.gaps();
    const auto liveGaps = static_cast<std::size_t>(std::ranges::count(gaps, true, &port::MarkedGap::isLive));
    print(session.console.out, gapList(gaps, folder, true) + gapList(gaps, folder, false));
    for (const std::string& fix : fixes)
        session.tell("note: fixed " + fix);
    for (const std::string& fault : imported.faultsOfOriginal())
        session.tell(fmt::format("warning: {}{}", toText(folder.path / ""), fault));
    tellOutcome(session, effect, folder, report, liveGaps);
    return liveGaps > 0 || hasErrors ? Findings : Clean;
}

} // namespace vpfx::cli
