#include "core/deep/sampled_pass.hpp"

namespace vpfx::execute {

namespace {

double pixelsIn(const SampledAxis& side) {
    return static_cast<double>(std::ranges::count_if(side.shares, [](float share) { return share > 0; }));
}

} // namespace

std::vector<SampledTile> tilesOf(const Surface& surface) {
    const SampledAxis& columns = surface.columns;
    const SampledAxis& rows = surface.rows;
    std::vector<SampledTile> tiles;
    tiles.reserve(surface.texels.size() / lanes);
    for (std::size_t row = 0; row < rows.pixels.size(); row += Surface::tileSide)
        for (std::size_t column = 0; column < columns.pixels.size(); column += Surface::tileSide)
            tiles.push_back({{std::span(columns.pixels).subspan(column), std::span(rows.pixels).subspan(row)},
                             std::span(columns.shares).subspan(column),
                             std::span(rows.shares).subspan(row)});
    return tiles;
}

Cost shadeSample(PassRunner& runner, Surface& target, Size screen,
                 const std::function<void(const SampledTile&, const Shaded&)>& afterTile) {
    const double scale = static_cast<double>(target.size.area()) / static_cast<double>(screen.area());
    const double all = pixelsIn(target.columns) * pixelsIn(target.rows);
    double done = 0;
    Cost cost{.isGuess = runner.vertex.guessed != 0, .isCulled = runner.isCulled()};
    for (const SampledTile& part : tilesOf(target)) {
        const Shaded& shaded = runner.shade(part.tile);
        if (shaded.tagged)
            target.keepTags();
        storeTile(part.tile, shaded, target);
        afterTile(part, shaded);
        cost.isGuess = cost.isGuess || runner.fragment.guessed != 0;
        done += std::popcount(shaded.inside);
        cost.reads = static_cast<double>(runner.fragment.reads) * scale / done;
        cost.steps = static_cast<double>(runner.fragment.steps) * scale / done;
        cost.isSpent = runner.fragment.spent || runner.vertex.spent;
        cost.isStuck = cost.isStuck || (runner.fragment.endless & shaded.covered) != 0 || runner.vertex.endless != 0;
        cost.atLeast = cost.isSpent || (done < all && cost.weight() * done / all > 2);
        if (cost.atLeast)
            break;
    }
    return cost;
}

void standIn(Surface& target) {
    target.keepTags();
    for (const SampledTile& part : tilesOf(target))
        storeTile(part.tile, standInFor(part.tile, target.size), target);
}

} // namespace vpfx::execute
