#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkInputTargetNotFound(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass& pass, const Input& input) {
        const Reference& target = input.target;
        if (input.texture || !isUndeclared(vpfxOf(facts), target))
            return;
        Finding& finding = out.add(target.place, "there is no target called {}", quote(target.text));
        refuses(finding.cause(targetCause(target)), target,
                vpfxOf(facts).jsonOf(input).meaning.then(loader::SourceKnown));
        if (target.text.starts_with("history:"))
            finding
                .help("leave out `history:`. To read the last frame, make the target `persistent`, and put a keeping "
                      "pass before this one: see `vpfx-lint explain G017`")
                .replaces(Code::G110);
        if (const Texture* texture = facts.graph.texture(target.text))
            finding.help("that is a texture: write `\"texture\"` in place of `\"target\"`")
                .replaces(Code::F107, texture);
        if (!meansInvalidId(target))
            suggestName(finding, target);
        const auto writesIt = [&](const Pass& earlier) { return earlier.output && earlier.output.text == target.text; };
        if (anyOf(std::span(facts.graph.passes).first(pass.index), writesIt))
            offerToDeclare(finding, vpfxOf(facts), target);
        finding.help("declare it in `targets` and write it in an earlier pass, or read `minecraft:scene_color`");
    });
}

} // namespace

Rule inputTargetNotFound() {
    return {.code = "G005",
            .name = "input-target-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass reads a target that does not exist.",
            .inGame = notLoaded,
            .explanation = "An input's `target` is one of the graph's `targets`, or a built-in: "
                           "`minecraft:scene_color`, `minecraft:main`, `vulkanpostfx:scene_depth` or "
                           "`vulkanpostfx:shadow_depth`. The loader refuses `history:` names.",
            .example = onePass({graphFile, "\"minecraft:scene_color\"", "\"minecraft:scene_colour\""}),
            .check = checkInputTargetNotFound};
}

} // namespace vpfx::rules
