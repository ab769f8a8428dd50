#include "core/execute/survey.hpp"

#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

/// A tile of a sampled surface, and where it begins among that surface's columns and rows.
struct SampledTile {
    Tile tile;
    std::size_t column;
    std::size_t row;
};

std::vector<SampledTile> tilesOf(const Surface& surface) {
    const std::span columns(surface.columns.pixels);
    const std::span rows(surface.rows.pixels);
    std::vector<SampledTile> tiles;
    for (std::size_t row = 0; row < rows.size(); row += Surface::tileSide)
        for (std::size_t column = 0; column < columns.size(); column += Surface::tileSide)
            tiles.push_back({{columns.subspan(column), rows.subspan(row)}, column, row});
    return tiles;
}

double pixelsIn(const Sampling& side) {
    return static_cast<double>(std::ranges::count_if(side.shares, [](float share) { return share > 0; }));
}

/// It stops early where the pass is sure to be twice too heavy, and its cost then says so.
Cost surveyPass(std::size_t pass, PassRunner& runner, Surface& target, Size screen, Tally& tally) {
    const double scale = static_cast<double>(target.size.area()) / static_cast<double>(screen.area());
    const double all = pixelsIn(target.columns) * pixelsIn(target.rows);
    double done = 0;
    bool isGuess = runner.vertex.guessed != 0;
    Cost cost;
    for (const SampledTile& part : tilesOf(target)) {
        const Shaded& shaded = runner.shade(part.tile);
        if (shaded.tagged)
            target.keepTags();
        storeTile(part.tile, shaded, target);
        tally.add(pass, runner, part.tile, shaded, [&](std::size_t lane) {
            return target.columns.shares[part.column + Tile::columnOf(lane)] *
                   target.rows.shares[part.row + Tile::rowOf(lane)];
        });
        isGuess = isGuess || runner.fragment.guessed != 0;
        done += std::popcount(shaded.inside);
        cost.reads = static_cast<double>(runner.fragment.reads) * scale / done;
        cost.steps = static_cast<double>(runner.fragment.steps) * scale / done;
        cost.atLeast = runner.fragment.spent || runner.vertex.spent || (done < all && cost.weight() * done / all > 2);
        if (cost.atLeast)
            break;
    }
    tally.thin(pass);
    cost.isGuess = isGuess;
    return cost;
}

void standIn(Surface& target) {
    target.keepTags();
    for (const SampledTile& part : tilesOf(target))
        storeTile(part.tile, standInFor(part.tile, target.size), target);
}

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

Survey::Survey(const Compiled& compiled, const Shot& shot, std::uint32_t seed) : tally(compiled) {
    const RenderPlan& plan = *compiled.plan;
    Situation situation(plan, shot);
    std::vector<Surface> images = situation.sampled(seed);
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
        Cost& cost = costs.emplace_back(surveyPass(pass, runner, target, shot.size, tally));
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
