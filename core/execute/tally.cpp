#include "core/execute/tally.hpp"

#include "core/text/strings.hpp"

namespace vpfx::execute {

namespace {

void addSpot(Tally::Spots& spots, Tally::Spot spot, double share) {
    if (!spots.pixels.empty() && spots.pixels.back().x == spot.x && spots.pixels.back().y == spot.y)
        return;
    spots.pixels.push_back(std::move(spot));
    spots.share += share;
}

} // namespace

std::optional<std::vector<double>> Tally::operandsOf(std::uint32_t key, const PassRunner& runner,
                                                     std::size_t lane) const {
    const std::uint32_t shader = compiled_.sites[tag::siteOf(key)].shader;
    const bool inVertex = shader == runner.planned.vertex.shader;
    if (!inVertex && shader != runner.planned.fragment.shader)
        return std::nullopt;
    const Fault fault = tag::faultOf(key);
    if (fault == Fault::Unset || fault == Fault::NoReturn || fault == Fault::Endless ||
        (!inVertex && tag::siteOf(key) == runner.fragment.program.outputSite))
        return std::vector<double>();
    for (const Made& made : (inVertex ? runner.vertex : runner.fragment).made) {
        const auto at = inVertex ? static_cast<std::size_t>(std::countr_zero(made.lanes)) : lane;
        if ((fault == Fault::Infinite ? made.key | tag::Grave : made.key) == key && (made.lanes >> at & 1U) != 0)
            return std::vector(made.operands[at].begin(),
                               made.operands[at].begin() + static_cast<std::ptrdiff_t>(made.count));
    }
    return std::nullopt;
}

bool Tally::isReadLater(std::size_t pass) const {
    const std::span passes(compiled_.plan->passes);
    return passes[pass].output != 0 && anyOf(passes.subspan(pass + 1), [&](const PlannedPass& later) {
               return anyOf(later.bindings,
                            [&](const PlannedBinding& binding) { return binding.image == passes[pass].output; });
           });
}

void Tally::add(std::size_t pass, const PassRunner& runner, const Tile& tile, const Shaded& shaded,
                const Share& share) {
    const auto note = [&](std::uint32_t mark, std::size_t lane, bool decides) {
        if (mark == 0)
            return;
        const std::uint32_t key = tag::keyOf(mark);
        if (auto operands = operandsOf(key, runner, lane))
            addSpot(records[key].made[pass], {tile.x[lane], tile.y[lane], std::move(*operands)}, share(lane));
        if (decides)
            addSpot(records[key].deciding[pass], {tile.x[lane], tile.y[lane]}, share(lane));
    };
    const bool stores = isReadLater(pass);
    eachLane(shaded.inside, [&](std::size_t lane) {
        for (std::size_t corner = 0; runner.vertex.anyDecided && corner < 3; ++corner)
            note(runner.vertex.decided[corner], lane, true);
        if (runner.fragment.anyDecided && (shaded.covered >> lane & 1U) != 0)
            note(runner.fragment.decided[lane], lane, true);
        for (std::size_t channel = 0; channel < (stores ? 4 : 3) && (shaded.written >> lane & 1U) != 0; ++channel) {
            const std::uint32_t mark = shaded.tagged ? shaded.tags[channel][lane] : 0;
            note(mark, lane, false);
            if (const float value = runner.output(channel, lane);
                stores && mark == 0 && (value > 1.5F || value < -0.25F))
                addSpot(records[tag::of(tag::Slight, Fault::Overflow) | runner.fragment.program.outputSite].made[pass],
                        {tile.x[lane], tile.y[lane], {value}}, share(lane));
        }
    });
}

void Tally::addOnScreen(const Surface::Tags& tags, std::uint32_t x, std::uint32_t y, double share) {
    for (const std::uint32_t mark : std::span(tags).first(3))
        if (mark != 0)
            addSpot(records[tag::keyOf(mark)].onScreen, {x, y}, share);
}

} // namespace vpfx::execute
