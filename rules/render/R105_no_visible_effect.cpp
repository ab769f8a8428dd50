#include "core/scene/layers.hpp"
#include "rules/render/frames.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

std::string_view sceneToTry(const Facts& facts) {
    const auto readsLayer = [](const Pass& pass) {
        return anyOf(pass.inputs, [](const Input& input) { return input.target.means(ImageKind::Layer); });
    };
    if (anyOf(facts.graph.passes, readsLayer))
        return layersScene;
    return anyOf(facts.graph.targets(), std::mem_fn(&Target::keepsPixels)) ? "motion.yaw=40" : "night";
}

void checkNoVisibleEffect(const Facts& facts, Sink& out) {
    if (const auto frames = framesOf(facts);
        !frames.empty() && allOf(frames, [](const Frame& frame) { return frame.unchanged; }))
        out.add(shaderPlace(facts.graph.finalPass(), Stage::Fragment),
                "the picture comes out exactly as it went in (scene: {})", frames.front().scene)
            .help("if the effect needs other conditions, try them with --scene, such as `--scene {}`",
                  sceneToTry(facts));
}

} // namespace

Rule noVisibleEffect() {
    return {.code = "R105",
            .name = "no-visible-effect",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "The final picture equals the scene.",
            .inGame = "the pack changes nothing in this scene",
            .explanation = "Found by `--smoke` and `render`. That is fine for an effect that shows only at night or in "
                           "rain: try it with `--scene`.",
            .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = 1.0;"}, {}, {"--smoke"}),
            .check = checkNoVisibleEffect};
}

} // namespace vpfx::rules
