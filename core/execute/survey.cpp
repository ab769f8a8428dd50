#include "core/execute/survey.hpp"

#include "core/text/strings.hpp"
#include <utility>

namespace vpfx::execute {

namespace {

Cost surveyPass(std::size_t pass, PassRunner& runner, Surface& target, Size screen, Tally& tally) {
    const std::span columns(target.columns.pixels);
    const std::span rows(target.rows.pixels);
    const auto within = [](const Sampling& side) {
        return static_cast<double>(std::ranges::count_if(side.shares, [](float share) { return share > 0; }));
    };
    const double scale = static_cast<double>(target.size.area()) / static_cast<double>(screen.area());
    const double all = within(target.columns) * within(target.rows);
    double done = 0;
    Cost cost;
    for (std::size_t row = 0; row < rows.size() && !cost.atLeast; row += Surface::tileSide) {
        for (std::size_t column = 0; column < columns.size() && !cost.atLeast; column += Surface::tileSide) {
            const Tile tile(columns.subspan(column), rows.subspan(row));
            const Shaded& shaded = runner.shade(tile);
            if (shaded.tagged && !std::exchange(target.tainted, true))
                target.keepTags();
            storeTile(tile, shaded, target);
            tally.add(pass, runner, tile, shaded, [&](std::size_t lane) {
                return target.columns.shares[column + Tile::columnOf(lane)] *
                       target.rows.shares[row + Tile::rowOf(lane)];
            });
            done += std::popcount(shaded.inside);
            cost.reads = static_cast<double>(runner.fragment.reads) * scale / done;
            cost.steps = static_cast<double>(runner.fragment.steps) * scale / done;
            cost.atLeast =
                runner.fragment.spent || runner.vertex.spent || (done < all && cost.weight() * done / all > 2);
        }
    }
    return cost;
}

} // namespace

Survey::Survey(const Compiled& compiled, const Shot& shot, std::uint32_t seed) : tally(compiled) {
    const RenderPlan& plan = *compiled.plan;
    Situation situation(plan, shot);
    std::vector<Surface> images = situation.sampled(seed);
    const std::vector<Surface*> pointers = pointersTo(images);
    std::uint64_t steps = 0;
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
        PassRunner runner(compiled, pass, situation.uniforms, pointers);
        runner.fragment.minding = hasLargeNumbers(situation.conditions);
        Cost& cost = costs.emplace_back(surveyPass(pass, runner, images[runner.planned.output], shot.size, tally));
        cost.scene = shot.name;
        const Machine& machine = runner.vertex.spent ? runner.vertex : runner.fragment;
        cost.busiest = machine.turns.empty() ? Site{runner.planned.fragment.shader}
                                             : compiled.sites[machine.program.loopSites[static_cast<std::size_t>(
                                                   std::ranges::max_element(machine.turns) - machine.turns.begin())]];
        overBudget = (steps += runner.fragment.steps) / 1'000'000 > plan.limits.deepMegasteps;
        if (cost.atLeast || overBudget)
            return;
    }
    Surface& screen = images.front();
    const std::size_t width = screen.columns.pixels.size();
    for (std::size_t at = 0; at < screen.tags.size(); ++at)
        tally.addOnScreen(screen.tags[at], screen.columns.pixels[at % width], screen.rows.pixels[at / width],
                          screen.columns.shares[at % width] * screen.rows.shares[at / width]);
}

} // namespace vpfx::execute
