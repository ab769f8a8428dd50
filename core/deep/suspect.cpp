#include "core/deep/suspect.hpp"

#include "core/text/strings.hpp"

namespace vpfx::execute {

namespace {

constexpr std::size_t mostScenesKept = 3;

/// A pixel in which a fault is really made.
struct Confirmed {
    FaultLog::SeenPixel spot;
    bool lone;
};

bool inSameTile(const FaultLog::SeenPixel& a, const FaultLog::SeenPixel& b) {
    return a.x / Surface::tileSide == b.x / Surface::tileSide && a.y / Surface::tileSide == b.y / Surface::tileSide;
}

/// Shades the tiles of the suspected pixels, until it has a witness and knows whether that is the only one.
std::optional<Confirmed> findWitness(const Suspect& suspect, std::size_t pass, ExactRenderer& exact) {
    const std::vector<FaultLog::SeenPixel>& made =
        exact.faultLog(suspect.madeFramesAgo).records[suspect.key].made[pass].pixels;
    std::optional<FaultLog::SeenPixel> witness;
    std::size_t inLastTile = 0;
    for (const FaultLog::SeenPixel& suspected : suspect.maker->made.at(pass).pixels) {
        exact.tagsAt(pass, suspected.x, suspected.y, suspect.madeFramesAgo);
        inLastTile = 0;
        for (const FaultLog::SeenPixel& one : made) {
            if (!inSameTile(one, suspected))
                continue;
            ++inLastTile;
            if (!witness || (one.x == suspected.x && one.y == suspected.y))
                witness = one;
        }
        if (witness && made.size() > 1)
            break;
    }
    if (!witness)
        return std::nullopt;
    const bool isThinLine = inLastTile <= 2 * std::size_t{Surface::tileSide} && suspect.share() < 0.02;
    return Confirmed{*witness, made.size() == 1 || (suspect.fault() == Fault::Infinite && isThinLine)};
}

bool decidesBranch(const Suspect& suspect, ExactRenderer& exact) {
    const FaultLog::Record& record = exact.faultLog().records[suspect.key];
    for (const auto& [pass, spots] : suspect.record->deciding)
        for (const FaultLog::SeenPixel& spot : spots.pixels)
            if (record.deciding.empty())
                exact.tagsAt(pass, spot.x, spot.y);
    return !record.deciding.empty();
}

/// Where faults meet, each wins in only some pixels, so the whole tile round a pixel is looked at.
bool showsNear(const FaultLog::SeenPixel& spot, std::uint32_t key, std::size_t pass, Size size, ExactRenderer& exact) {
    const Tile tile = Tile::at(spot.x - spot.x % Surface::tileSide, spot.y - spot.y % Surface::tileSide);
    bool shows = false;
    eachLane(tile.lanesWithin(size), [&](std::size_t lane) {
        const Surface::Tags tags = exact.tagsAt(pass, tile.x[lane], tile.y[lane]);
        shows = shows || anyOf(std::span(tags).first(3), [&](std::uint32_t mark) { return tag::keyOf(mark) == key; });
    });
    return shows;
}

} // namespace

std::optional<SeenFault> Confirmer::confirm(std::span<const Suspect> suspects) {
    std::optional<SeenFault> best;
    try {
        for (const Suspect& suspect : suspects) {
            if (std::optional<SeenFault> seen = confirmInScene(suspect); seen && (!best || !seen->lone))
                best = std::move(seen);
            if (best && !best->lone)
                break;
        }
    } catch (const OverBudget&) {
        exact_.clear();
        overBudget = true;
    }
    return best;
}

SeenFault Confirmer::asSurveyed(const Suspect& suspect, std::size_t pass) const {
    return seenFaultOf(suspect, pass, suspect.maker->made.at(pass).pixels.front());
}

ExactRenderer& Confirmer::exactFor(const Shot& shot) {
    if (!exact_.contains(&shot) && exact_.size() == mostScenesKept)
        exact_.clear();
    return exact_.try_emplace(&shot, compiled_, shot).first->second;
}

Size Confirmer::sizeOf(std::size_t pass, const Suspect& suspect) const {
    return compiled_.outputOf(pass).sizeOn(suspect.shot->size);
}

SeenFault Confirmer::seenFaultOf(const Suspect& suspect, std::size_t pass, const FaultLog::SeenPixel& spot) const {
    return {.fault = suspect.fault(),
            .site = compiled_.sites[tag::siteOf(suspect.key)],
            .slight = !tag::isGrave(suspect.key),
            .decides = !suspect.record->deciding.empty(),
            .scene = suspect.shot->name,
            .pass = static_cast<std::uint32_t>(pass),
            .x = spot.x,
            .y = sizeOf(pass, suspect).height - 1 - spot.y,
            .operands = spot.operands,
            .share = suspect.share(),
            .frame = compiled_.plan->frameOf(suspect.shot->before(suspect.madeFramesAgo))};
}

std::optional<SeenFault> Confirmer::confirmInScene(const Suspect& suspect) {
    ExactRenderer& exact = exactFor(*suspect.shot);
    for (const auto& [pass, suspected] : suspect.maker->made) {
        const std::optional<Confirmed> witness = findWitness(suspect, pass, exact);
        if (witness && (suspect.fault() == Fault::Overflow || decidesBranch(suspect, exact) ||
                        reachesScreen(suspect, pass, witness->spot, exact))) {
            SeenFault seenFault = seenFaultOf(suspect, pass, witness->spot);
            seenFault.lone = witness->lone;
            return seenFault;
        }
    }
    return std::nullopt;
}

/// It is looked for over the witness, and then where the survey saw it.
bool Confirmer::reachesScreen(const Suspect& suspect, std::size_t origin, const FaultLog::SeenPixel& witness,
                              ExactRenderer& exact) const {
    const std::size_t last = compiled_.finalPass();
    const Size from = sizeOf(origin, suspect);
    const Size screen = sizeOf(last, suspect);
    const auto shows = [&](const FaultLog::SeenPixel& spot) {
        return showsNear(spot, suspect.key, last, screen, exact);
    };
    return shows({witness.x * screen.width / from.width, witness.y * screen.height / from.height}) ||
           anyOf(suspect.record->onScreen.pixels, shows);
}

} // namespace vpfx::execute
