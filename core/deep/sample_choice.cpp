#include "core/deep/sample_choice.hpp"

#include "core/deep/colour_table.hpp"
#include "core/deep/sampled_frames.hpp"
#include "core/execute/frame_values.hpp"
#include "core/execute/lazy_scene.hpp"
#include "core/scene/layers.hpp"
#include "core/text/strings.hpp"

namespace vpfx::execute {

namespace {

double likelyStepsOf(const Program& program) {
    constexpr double likelyTurns = 8;
    double steps = 0;
    double turns = 1;
    for (const Op& op : program.ops) {
        if (op.kind == Opcode::Loop)
            turns *= likelyTurns;
        else if (op.kind == Opcode::Repeat)
            turns /= likelyTurns;
        steps += op.steps * turns;
    }
    return steps;
}

bool bearsOn(const Compiled& compiled, std::string_view scene) {
    if (scene == colourChartScene)
        return anyOf(compiled.plan->images, [](const PlannedImage& image) { return colourTableIn(image).has_value(); });
    if (scene == layersScene)
        return compiled.plan->uses(ImageKind::Layer) || compiled.plan->uses(ImageKind::LayerDepth);
    const std::string_view option = optionAtZeroIn(scene);
    for (std::size_t pass = 0; pass < compiled.plan->passes.size() && !option.empty(); ++pass)
        if (readsField(compiled, pass, option))
            return true;
    return option.empty();
}

} // namespace

std::vector<Shot> shotsFor(const DeepRequest& wanted, const Compiled& compiled) {
    std::vector<Shot> shots = wanted.scenes;
    for (std::size_t at = 0; wanted.scenes.empty() && at < builtinLayers().size(); ++at)
        if (const auto& [name, layer] = builtinLayers()[at]; at < wanted.mostScenes || at >= scenesForEveryPack)
            shots.push_back({std::string(name), {layer}, screenOf({layer}, usualWindow)});
    if (shots.size() > 1)
        std::erase_if(shots, [&](const Shot& shot) { return !bearsOn(compiled, shot.name); });
    for (Shot& shot : shots)
        shot = shotToSample(shot, *compiled.plan);
    return shots;
}

bool hasHeavySmallTargets(const Compiled& compiled) {
    constexpr double mostSteps = 5000;
    double steps = 0;
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass)
        if (Sample::isSmall(compiled.outputOf(pass).scale))
            steps += likelyStepsOf(compiled.fragmentOf(pass));
    return steps > mostSteps;
}

bool needsNeighbours(const Compiled& compiled, const Shot& shot) {
    const auto isDerivative = [](const Op& op) { return op.kind == Opcode::SlopeAcross || op.kind == Opcode::SlopeUp; };
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass)
        if (anyOf(compiled.fragmentOf(pass).ops, isDerivative))
            return true;
    return hasLargeNumbers(sceneValuesOf(shot, *compiled.plan));
}

} // namespace vpfx::execute
