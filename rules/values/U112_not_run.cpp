#include "core/engine/editions.hpp"
#include "core/render/frame.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

constexpr std::string_view checkOnGpu = "check the pack on a GPU with `--smoke --scene all`";

void reportShader(const Facts& facts, const Unsupported& lack, Sink& out) {
    const Culprit culprit = culpritAt(facts, lack.site);
    const auto add = [&](const std::string& why) -> Finding& {
        return out.add(culprit.origin(), "{}, so the passes that use this shader were not run", why);
    };
    switch (lack.kind) {
    case Unsupported::Operation:
        add("the built-in device does not have " +
            (culprit.node.kind == glsl::Node::Call ? quote(culprit.name()) : "this"))
            .help("keep to GLSL 330 without extensions, or {}", checkOnGpu);
        break;
    case Unsupported::OddNumbers:
        add("the built-in device has only numbers of 32 bits")
            .help("keep to `float`, `int` and `uint`, or {}", checkOnGpu);
        break;
    case Unsupported::TooLarge:
        add("with its calls written out, this is too large for the built-in device")
            .help("raise `program-size` under [limits] in vpfx-lint.toml");
        break;
    case Unsupported::NoSites:
        add("the compiled code could not be matched to the text").helpText(std::string(checkOnGpu));
        break;
    }
}

void reportEnding(DeepResult::Ending ending, Sink& out) {
    const auto add = [&](std::string_view spent, std::string_view limit) {
        out.add(Place{}, "--deep did not finish: it ran out of {}", spent)
            .help("raise `{}` under [limits] in vpfx-lint.toml, or lighten the pack", limit);
    };
    switch (ending) {
    case DeepResult::Finished: break;
    case DeepResult::OutOfSteps: add("steps", "deep-megasteps"); break;
    case DeepResult::OutOfTime: add("time", "deep-seconds"); break;
    case DeepResult::OutOfMemory: add("memory", "device-megabytes"); break;
    }
}

std::string_view adviceOn(Editions::Stop stop) {
    switch (stop) {
    case Editions::Stop::Count: return "raise `other-values` under [limits] in vpfx-lint.toml";
    case Editions::Stop::Time: return "raise `deep-seconds` under [limits] in vpfx-lint.toml";
    case Editions::Stop::None:
    case Editions::Stop::Pack: break;
    }
    return "bring the pack within the limit that it passed";
}

void reportUntried(const Facts& facts, const Editions& editions, Sink& out) {
    constexpr std::size_t mostNamed = 8;
    const Choices& untried = editions.untried;
    const Choices named(untried.begin(), untried.begin() + std::min<std::ptrdiff_t>(std::ssize(untried), mostNamed));
    out.add(facts.tuning.find(untried.front().name)->marks.front().name, "{} of the settings {} left untried: {}{}",
            counted(untried.size(), "value"), untried.size() == 1 ? "was" : "were", spelledOut(named),
            untried.size() > mostNamed ? ", ..." : "")
        .help("{}, or try one with `--set {}`", adviceOn(editions.stop), spelledOut({untried.front()}));
}

void checkNotRun(const Facts& facts, Sink& out) {
    if (facts.editions && !facts.editions->untried.empty())
        reportUntried(facts, *facts.editions, out);
    if (facts.rendering)
        for (const Unsupported& lack : facts.rendering->unsupported)
            reportShader(facts, lack, out);
    if (!facts.deepResult)
        return;
    for (const Unsupported& lack : facts.deepResult->unsupported)
        reportShader(facts, lack, out);
    reportEnding(facts.deepResult->ending, out);
}

} // namespace

Rule notRun() {
    return {
        .code = "U112",
        .name = "not-run",
        .severity = Severity::Note,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "The built-in device could not run all of the pack.",
        .inGame = "the pack may work, but its values were not checked",
        .explanation =
            "The built-in device covers GLSL 140 to 330, the packing functions and `textureGather`. It lacks the rest "
            "of what extensions add, such as bit fields and doubles. `--deep` still runs the other passes, and "
            "reports nothing that comes of the pass that it left out. It also stops at the limits `program-size`, "
            "`deep-megasteps`, `deep-seconds` and `device-megabytes`. Past `other-values`, it names the values of "
            "settings that were left untried.",
        .example = onePass({tintFile, "warmth = 0.9", "warmth = 0.9 + textureQueryLOD(InSampler, uv).x"},
                           {{tintFile, "#version 150", "#version 150\n#extension GL_ARB_texture_query_lod : enable"}}),
        .check = checkNotRun};
}

} // namespace vpfx::rules
