#include "cli/commands.hpp"
#include "cli/drawing.hpp"
#include "cli/fixing.hpp"

namespace vpfx::cli {

namespace {

/// A pack that has been read, and whose shaders are compiling.
struct PendingPack {
    const PackLocation* location;
    std::unique_ptr<Facts> facts; ///< Null if it could not be read.
    std::string problem;
    std::size_t bytes;
};

std::vector<ChosenPack> choosePacks(Session& session) {
    std::vector<ChosenPack> packs;
    for (PackLocation& location :
         findPacks(session.options.paths.empty() ? std::vector<std::string>{"."} : session.options.paths))
        if (Settings settings = session.settingsFor(location); !settings.excludesPack())
            packs.push_back({std::move(location), std::move(settings)});
    if (packs.empty())
        throw Failure("every pack that was found is under `exclude` in {}. Name one to lint it anyway", configFileName);
    return packs;
}

PendingPack startLint(Session& session, const ChosenPack& pack) {
    try {
        auto facts = std::make_unique<Facts>(pack.location.read(pack.settings.limits), pack.settings, session.compiler);
        constexpr std::size_t treeForEachByte = 64; // what parsed JSON can cost
        std::size_t bytes = 0;
        for (const auto& [name, entry] : facts->pack.archive.entries)
            bytes += entry.text().size() * (name.ends_with(".json") ? treeForEachByte : 1);
        for (const Shader& shader : facts->shaders.used)
            bytes += shader.prepared.text().text().size();
        return {&pack.location, std::move(facts), "", bytes};
    } catch (const Failure& failure) {
        return {&pack.location, nullptr, failure.what(), 0};
    }
}

void finishLint(Session& session, Reporter& reporter, const PendingPack& pack,
                const std::optional<RenderRequest>& smoke) {
    if (!pack.facts)
        return reporter.trouble(pack.problem);
    if (smoke)
        session.renderer.requireDevice(smoke->device);
    Facts& facts = *pack.facts;
    Judgement judgement = judge(session.console.rules, facts);
    if (smoke && mayDraw(session, reporter, *pack.location, facts, judgement)) {
        facts.rendering = session.renderer.render(facts.pack, facts.shaders, facts.settings.limits, *smoke);
        judgement = judge(session.console.rules, facts);
    }
    reporter.add(*pack.location, judgement, facts);
}

void refuseIdleFlags(const Options& options) {
    if (!options.smoke && (!options.scenes.empty() || !options.size.empty() || !options.device.empty() || options.time))
        throw Failure(
            "--scene, --size, --time and --device are for drawing. Add --smoke, or use `vpfx-lint render PACK`");
    if (options.diff && options.format != "text")
        throw Failure(
            "--diff prints a patch, not a report. Leave out --format; a JSON report lists the fixes by itself");
}

} // namespace

Status lintCommand(Session& session) {
    const Options& options = session.options;
    refuseIdleFlags(options);
    session.compiler.warmUp();
    const std::vector<ChosenPack> packs = choosePacks(session);
    if (options.diff)
        return showFixes(session, packs);
    const std::optional<RenderRequest> smoke =
        options.smoke ? std::optional(requestFrom(session, smallScreen)) : std::nullopt;
    Reporter reporter(session, options.output);
    if (options.fix)
        applyFixes(session, reporter, packs);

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
