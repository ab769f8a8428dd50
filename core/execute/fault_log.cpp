#include "core/execute/fault_log.hpp"

namespace vpfx::execute {

namespace {

bool isFault(std::uint32_t mark) {
    return mark != 0 && tag::faultOf(mark) != Fault::NotRun;
}

bool isWellOutsideUnitRange(float value) {
    return value > 1.5F || value < -0.25F;
}

} // namespace

void FaultLog::SeenPixels::add(SeenPixel spot, double itsShare) {
    if (!pixels.empty() && pixels.back().x == spot.x && pixels.back().y == spot.y)
        return; // another channel of the same pixel
    pixels.push_back(std::move(spot));
    share += itsShare;
}

void FaultLog::SeenPixels::thin() {
    std::vector<SeenPixel> kept;
    for (const std::size_t eighths : {4U, 1U, 7U, 3U, 5U, 2U, 6U, 0U})
        if (!pixels.empty())
            kept.push_back(pixels[pixels.size() * eighths / 8]);
    pixels = std::move(kept);
}

void FaultLog::thin(std::size_t pass) {
    for (auto& [key, record] : records)
        for (std::map<std::size_t, SeenPixels>* byPass : {&record.made, &record.deciding})
            if (const auto spots = byPass->find(pass); spots != byPass->end())
                spots->second.thin();
}

std::optional<std::vector<double>> FaultLog::operandsOf(std::uint32_t key, const PassRunner& runner,
                                                        std::size_t lane) const {
    const std::vector<PlannedStage>& stages = compiled_.plan->stages;
    const std::uint32_t shader = compiled_.sites[tag::siteOf(key)].shader;
    const bool inVertex = shader == stages[runner.planned.vertex].shader;
    if (!inVertex && shader != stages[runner.planned.fragment].shader)
        return std::nullopt;
    const Fault fault = tag::faultOf(key);
    const bool hasNoOperation = fault == Fault::Unset || fault == Fault::NoReturn || fault == Fault::Endless ||
                                (!inVertex && tag::siteOf(key) == runner.fragment.program.outputSite);
    if (hasNoOperation)
        return std::vector<double>();
    // An infinity becomes a grave fault only when it is stored.
    const std::uint32_t asMade = fault == Fault::Infinite ? (key & ~tag::Grave) | tag::Infinite : key;
    for (const std::uint32_t wanted : {key, asMade}) {
        const MadeFault* made = (inVertex ? runner.vertex : runner.fragment).madeWith(wanted);
        const std::size_t at = made && inVertex ? firstLane(made->lanes) : lane;
        if (made && hasLane(made->lanes, at))
            return made->operandsAt(at);
    }
    return std::nullopt;
}

void FaultLog::add(std::size_t pass, const PassRunner& runner, const Tile& tile, const Shaded& shaded,
                   const Share& share) {
    const auto noteMade = [&](std::uint32_t mark, std::size_t lane) {
        if (auto operands = isFault(mark) ? operandsOf(tag::keyOf(mark), runner, lane) : std::nullopt)
            records[tag::keyOf(mark)].made[pass].add({tile.x[lane], tile.y[lane], std::move(*operands)}, share(lane));
    };
    const auto noteDeciding = [&](std::uint32_t mark, std::size_t lane) {
        noteMade(mark, lane);
        if (isFault(mark))
            records[tag::keyOf(mark)].deciding[pass].add({tile.x[lane], tile.y[lane]}, share(lane));
    };
    const bool isReadLater = compiled_.isReadLater(pass);
    const std::uint32_t overflow = tag::of(tag::Slight, Fault::Overflow) | runner.fragment.program.outputSite;
    const auto noteStored = [&](std::size_t channel, std::size_t lane) {
        const std::uint32_t mark = shaded.tagAt(channel, lane);
        noteMade(mark, lane);
        if (const float value = runner.output(channel, lane); isReadLater && mark == 0 && isWellOutsideUnitRange(value))
            records[overflow].made[pass].add({tile.x[lane], tile.y[lane], {value}}, share(lane));
    };
    const std::size_t channelsSeen = isReadLater ? 4 : 3;
    const Mask known = runner.vertex.guessed != 0 ? 0 : shaded.inside & ~runner.fragment.guessed;
    eachLane(known, [&](std::size_t lane) {
        if (runner.vertex.anyDecided)
            for (std::size_t corner = 0; corner < PassRunner::corners; ++corner)
                noteDeciding(runner.vertex.decided[corner], lane);
        if (runner.fragment.anyDecided && hasLane(shaded.covered, lane))
            noteDeciding(runner.fragment.decided[lane], lane);
        if (hasLane(shaded.written, lane))
            for (std::size_t channel = 0; channel < channelsSeen; ++channel)
                noteStored(channel, lane);
    });
}

void FaultLog::addOnScreen(const Surface::Tags& tags, std::uint32_t x, std::uint32_t y, double share) {
    for (const std::uint32_t mark : std::span(tags).first(3))
        if (isFault(mark))
            records[tag::keyOf(mark)].onScreen.add({x, y}, share);
}

} // namespace vpfx::execute
