#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/fixing.hpp"

namespace vpfx::cli {

namespace {

/// A pack that has been read, and whose shaders are compiling.
struct PendingPack {
    const PackLocation* location;
    std::unique_ptr<PackText> text; ///< Null if it could not be read.
    std::string problem;
    std::size_t bytes;
};

std::vector<ChosenPack> choosePacks(Session& session) {
    const std::vector<Shot> scenes = session.options.smoke ? std::vector<Shot>() : scenesToLint(session);
    std::vector<ChosenPack> packs;
    for (PackLocation& location :
         session.packsAt(session.options.paths.empty() ? std::vector<std::string>{"."} : session.options.paths)) {
        Config config = session.workspace.configOf(location);
        config.scenes = scenes;
        config.deep = config.deep || !scenes.empty(); // asking for a scene wins over the config
        if (!config.excludesPack())
            packs.push_back({std::move(location), std::move(config)});
    }
    if (packs.empty())
        throw Failure("every pack that was found is under `exclude` in {}. Name one to lint it anyway", configFileName);
    return packs;
}

PendingPack startLint(Session& session, const ChosenPack& pack) {
    try {
        auto text = session.workspace.start(session.workspace.read(pack.location, pack.config), pack.config);
        constexpr std::size_t treeForEachByte = 64; // what parsed JSON can cost
        std::size_t bytes = 0;
        for (const auto& [name, entry] : text->pack.archive.entries)
            bytes += entry.text().size() * (name.ends_with(".json") ? treeForEachByte : 1);
        for (const Shader& shader : text->shaders.used)
            bytes += shader.prepared.text().text().size() + shader.unit->work * 2 * treeForEachByte;
        return {&pack.location, std::move(text), "", bytes};
    } catch (const Failure& failure) {
        return {&pack.location, nullptr, failure.what(), 0};
    }
}

AnalysisPointer withSmokeFrames(Session& session, const DrawPermission& cleared, const std::vector<Shot>& smoke) {
    if (!cleared.pack)
        return cleared.analysis;
    const Limits& limits = cleared.analysis->facts.config.limits;
    const EncodedPlanPointer plan = planFor(*cleared.pack, limits, session.workspace.compiler);
    const Options& options = session.options;
    RenderResult rendering;
    for (const Shot& shot : smoke)
        if (!session.renderer.draw(
                plan, {.shot = shot, .timeout = options.timeout, .checks = true, .costs = options.timings}, rendering))
            break;
    return session.workspace.withRendering(*cleared.analysis, std::move(rendering));
}

/// A resource pack's report has the reason as a warning, where that holds only in some games.
bool isUnrunWithNoReason(const Analysis& analysis) {
    if (analysis.wasRun())
        return false;
    const PackReport report = analysis.report();
    const bool hasPasses =
        anyOf(analysis.allReadings(), [](const JudgedReading* one) { return !one->facts.graph.passes.empty(); });
    return report.games.empty() ? !report.reaches(Severity::Error) : hasPasses && report.diagnostics.empty();
}

void finishLint(Session& session, Reporter& reporter, PendingPack& pack, const std::vector<Shot>& smoke) {
    if (!pack.text)
        return reporter.trouble(pack.problem);
    if (!smoke.empty())
        openDevice(session, false);
    session.progress.turnTo(pack.location->shown);
    AnalysisPointer analysis = session.workspace.finish(std::move(pack.text), session.turn);
    if (analysis->facts.config.deep && isUnrunWithNoReason(*analysis))
        session.tell(pack.location->shown +
                     ": its passes were not run, because it cannot be linked. `vpfx-lint --no-config` shows why");
    if (!smoke.empty())
        analysis = withSmokeFrames(session, clearToDraw(session, reporter, *pack.location, analysis, smoke), smoke);
    reporter.add(*pack.location, *analysis);
}

/// Under `--watch`, what the text alone shows does not wait for the passes to be run.
void showTextFindingsFirst(Session& session, Reporter& reporter, const std::vector<ChosenPack>& packs) {
    for (const ChosenPack& pack : packs) {
        if (!pack.config.deep)
            continue;
        try {
            const Archive files = session.workspace.read(pack.location, pack.config);
            reporter.addAhead(pack.location, *session.checker.checkText(files, pack.config, session.turn));
        } catch (const Failure&) {
            continue; // the full run says why
        }
    }
}

void refuseIdleFlags(const Options& options) {
    if (!options.smoke && !options.device.empty())
        throw Failure("--device is for drawing. Add --smoke, or use `vpfx-lint render PACK`");
    if (!options.smoke && options.deep == false && (!options.scenes.empty() || !options.size.empty() || options.time))
        throw Failure("--scene, --size and --time choose where the passes are run, and --no-deep runs none. Leave it "
                      "out, or add --smoke");
    if (options.diff && options.format != "text")
        throw Failure(
            "--diff prints a patch, not a report. Leave out --format; a JSON report lists the fixes by itself");
}

} // namespace

Status lintCommand(Session& session) {
    const Options& options = session.options;
    refuseIdleFlags(options);
    session.workspace.compiler.warmUp();
    const std::vector<ChosenPack> packs = choosePacks(session);
    if (options.diff)
        return showFixes(session, packs);
    const std::vector<Shot> smoke = options.smoke ? shotsFrom(session, smallScreen) : std::vector<Shot>();
    Reporter reporter(session, options.output);
    if (options.fix)
        applyFixes(session, reporter, packs);
    if (options.watch && reporter.printsAsItGoes())
        showTextFindingsFirst(session, reporter, packs);

    // Reading ahead keeps the compilers busy, and its bounds keep memory from growing with the number of packs.
    constexpr std::size_t mostAhead = 16;
    constexpr std::size_t mostBytesAhead = 16 * megabyte;
    std::deque<PendingPack> pending;
    std::size_t bytes = 0;
    for (auto next = packs.begin(); next != packs.end() || !pending.empty(); pending.pop_front()) {
        while (next != packs.end() && pending.size() < mostAhead && bytes < mostBytesAhead)
            bytes += pending.emplace_back(startLint(session, *next++)).bytes;
        finishLint(session, reporter, pending.front(), smoke);
        bytes -= pending.front().bytes;
    }
    return reporter.finish();
}

} // namespace vpfx::cli
