#include "core/deep/survey.hpp"

#include "core/deep/sampled_pass.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

Site busiestLoopOf(const PassRunner& runner, const Compiled& compiled) {
    const Machine& machine = runner.vertex.spent ? runner.vertex : runner.fragment;
    if (machine.turns.empty())
        return {compiled.plan->stages[runner.planned.fragment].shader};
    const auto loop = static_cast<std::size_t>(std::ranges::max_element(machine.turns) - machine.turns.begin());
    return compiled.sites[machine.program.loopSites[loop]];
}

void addEdgesNotFalling(const Machine& machine, const Sites& sites, std::set<Site>& found) {
    for (std::size_t at = 0; at < machine.edgesNotFalling.size(); ++at)
        if (machine.edgesNotFalling[at] != 0)
            found.insert(sites[machine.program.ops[at].site]);
}

void tallyScreen(const Surface& screen, Tally& tally) {
    const std::size_t width = screen.columns.pixels.size();
    for (std::size_t at = 0; at < screen.tags.size(); ++at) {
        const std::size_t column = at % width;
        const std::size_t row = at / width;
        tally.addOnScreen(screen.tags[at], screen.columns.pixels[column], screen.rows.pixels[row],
                          screen.columns.shares[column] * screen.rows.shares[row]);
    }
    for (auto& [key, record] : tally.records)
        record.onScreen.thin();
}

} // namespace

Survey::Survey(const Compiled& compiled, const Shot& shot, Sample sample, const std::function<void()>& afterPass)
    : tally(compiled) {
    const RenderPlan& plan = *compiled.plan;
    Situation situation(plan, shot);
    std::vector<Surface> images = situation.sampled(sample);
    std::uint64_t steps = 0;
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
        Surface& target = images[plan.passes[pass].output];
        if (compiled.obstacleTo(pass)) {
            standIn(target);
            costs.push_back({.isGuess = true});
            continue;
        }
        PassRunner runner(compiled, pass, situation.uniforms,
                          [&](std::size_t image) -> Surface& { return images[image]; });
        runner.fragment.findsLostDigits = hasLargeNumbers(situation.conditions);
        Cost& cost = costs.emplace_back(
            shadeSample(runner, target, shot.size, [&](const SampledTile& part, const Shaded& shaded) {
                tally.add(pass, runner, part.tile, shaded, [&](std::size_t lane) { return part.shareOf(lane); });
            }));
        tally.thin(pass);
        afterPass();
        cost.scene = shot.name;
        cost.busiest = busiestLoopOf(runner, compiled);
        addEdgesNotFalling(runner.vertex, compiled.sites, edgesNotFalling);
        addEdgesNotFalling(runner.fragment, compiled.sites, edgesNotFalling);
        steps += runner.fragment.steps;
        overBudget = steps / 1'000'000 > plan.limits.deepMegasteps;
        if (cost.atLeast || overBudget)
            return;
    }
    tallyScreen(images.front(), tally);
    picture = std::move(images.front().texels);
}

} // namespace vpfx::execute
