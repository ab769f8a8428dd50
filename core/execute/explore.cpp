#include "core/execute/explore.hpp"

#include "core/execute/exact.hpp"
#include "core/execute/survey.hpp"
#include "core/scene/layers.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr std::size_t mostScenesForASuspect = 6;
constexpr std::size_t mostScenesKept = 3;

/// A fault that one scene's survey came upon.
struct Suspect {
    std::uint32_t key;
    std::size_t scene;
    const Tally::Record* record;

    [[nodiscard]] Fault fault() const { return tag::faultOf(key); }

    /// Of the screen, or of the target in which it matters.
    [[nodiscard]] double share() const {
        double most = fault() == Fault::Overflow ? record->made.begin()->second.share : record->onScreen.share;
        for (const auto& [pass, spots] : record->deciding)
            most = std::max(most, spots.share);
        return std::min(most, 1.0);
    }

    /// Advice is only for what shows.
    [[nodiscard]] bool isLargeEnough() const {
        switch (fault()) {
        case Fault::Precision: return share() > 0.1;
        case Fault::Overflow: return share() > 0.01;
        default: return share() > 0;
        }
    }
};

/// A pixel in which a fault is really made.
struct Confirmed {
    Tally::Spot spot;
    bool lone;
};

bool inSameTile(const Tally::Spot& a, const Tally::Spot& b) {
    return a.x / Surface::tileSide == b.x / Surface::tileSide && a.y / Surface::tileSide == b.y / Surface::tileSide;
}

/// Shades the tiles of the suspected pixels, until it has a witness and knows whether that is the only one.
std::optional<Confirmed> findWitness(const Suspect& suspect, std::size_t pass, Exact& exact) {
    const std::vector<Tally::Spot>& made = exact.tally.records[suspect.key].made[pass].pixels;
    std::optional<Tally::Spot> witness;
    std::size_t inLastTile = 0;
    for (const Tally::Spot& suspected : suspect.record->made.at(pass).pixels) {
        exact.tagsAt(pass, suspected.x, suspected.y);
        inLastTile = 0;
        for (const Tally::Spot& one : made) {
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

bool decidesBranch(const Suspect& suspect, Exact& exact) {
    const Tally::Record& record = exact.tally.records[suspect.key];
    for (const auto& [pass, spots] : suspect.record->deciding)
        for (const Tally::Spot& spot : spots.pixels)
            if (record.deciding.empty())
                exact.tagsAt(pass, spot.x, spot.y);
    return !record.deciding.empty();
}

/// Where faults meet, each wins in only some pixels, so the whole tile round a pixel is looked at.
bool showsNear(const Tally::Spot& spot, std::uint32_t key, std::size_t pass, Size size, Exact& exact) {
    const Tile tile = Tile::at(spot.x - spot.x % Surface::tileSide, spot.y - spot.y % Surface::tileSide);
    bool shows = false;
    eachLane(tile.lanesWithin(size), [&](std::size_t lane) {
        const Surface::Tags tags = exact.tagsAt(pass, tile.x[lane], tile.y[lane]);
        shows = shows || anyOf(std::span(tags).first(3), [&](std::uint32_t mark) { return tag::keyOf(mark) == key; });
    });
    return shows;
}

class Explorer {
public:
    explicit Explorer(const Compiled& compiled) : compiled_(compiled), plan_(*compiled.plan) {
        for (const auto& [name, layer] : builtinLayers())
            shots_.push_back({std::string(name), {layer}, screenOf({layer}, usualWindow)});
    }

    Exploration run() && {
        std::vector<std::unique_ptr<Survey>> surveys(shots_.size());
        inParallel(shots_.size(), [&](std::size_t scene) {
            surveys[scene] = std::make_unique<Survey>(compiled_, shots_[scene], static_cast<std::uint32_t>(scene));
        });
        result_.unsupported = compiled_.obstacles();
        std::map<std::uint32_t, std::vector<Suspect>> suspects;
        for (std::size_t scene = 0; scene < shots_.size(); ++scene) {
            take(*surveys[scene]);
            for (const auto& [key, record] : surveys[scene]->tally.records)
                if (const Suspect suspect{key, scene, &record}; !record.made.empty() && suspect.isLargeEnough())
                    suspects[key].push_back(suspect);
        }
        if (result_.pictures.size() < shots_.size() || !result_.unsupported.empty())
            result_.pictures.clear();
        for (auto& [key, inScenes] : suspects)
            judge(inScenes);
        return std::move(result_);
    }

private:
    void take(const Survey& survey) {
        result_.costs.resize(std::max(result_.costs.size(), survey.costs.size()));
        for (std::size_t pass = 0; pass < survey.costs.size(); ++pass)
            keepHigher(result_.costs[pass], survey.costs[pass]);
        for (const Site& site : survey.edgesNotFalling)
            if (!has(result_.edgesNotFalling, site))
                result_.edgesNotFalling.push_back(site);
        if (survey.picture)
            result_.pictures.push_back(*survey.picture);
        if (survey.overBudget)
            result_.ending = Exploration::OutOfSteps;
    }

    /// An earlier scene is a more usual one, and so stands unless a later is clearly worse.
    static void keepHigher(Cost& highest, const Cost& cost) {
        const bool isWorse = !highest.atLeast && (cost.atLeast || cost.weight() > highest.weight() * 1.05);
        if (!cost.isGuess && (highest.scene.empty() || isWorse))
            highest = cost;
    }

    /// Tries the scenes in which the fault is largest, until one shows more than a lone pixel.
    void judge(std::vector<Suspect>& suspects) {
        const auto roughSize = [](const Suspect& one) { return std::round(std::log2(one.share())); };
        std::ranges::stable_sort(suspects, std::greater<>(), roughSize);
        std::optional<Sighting> best;
        try {
            for (const Suspect& suspect : std::span(suspects).first(std::min(suspects.size(), mostScenesForASuspect))) {
                if (std::optional<Sighting> seen = confirm(suspect); seen && (!best || !seen->lone))
                    best = std::move(seen);
                if (best && !best->lone)
                    break;
            }
        } catch (const Exact::OverBudget&) {
            exact_.clear();
            result_.ending = Exploration::OutOfSteps;
        }
        if (best)
            result_.sightings.push_back(std::move(*best));
    }

    Exact& exactFor(std::size_t scene) {
        if (!exact_.contains(scene) && exact_.size() == mostScenesKept)
            exact_.clear();
        return exact_.try_emplace(scene, compiled_, shots_[scene]).first->second;
    }

    [[nodiscard]] Size sizeOf(std::size_t pass, const Suspect& suspect) const {
        return plan_.images[plan_.passes[pass].output].sizeOn(shots_[suspect.scene].size);
    }

    [[nodiscard]] Sighting sightingOf(const Suspect& suspect, std::size_t pass, const Confirmed& witness) const {
        return {.fault = suspect.fault(),
                .site = compiled_.sites[tag::siteOf(suspect.key)],
                .slight = !tag::isGrave(suspect.key),
                .lone = witness.lone,
                .decides = !suspect.record->deciding.empty(),
                .scene = shots_[suspect.scene].name,
                .pass = static_cast<std::uint32_t>(pass),
                .x = witness.spot.x,
                .y = sizeOf(pass, suspect).height - 1 - witness.spot.y,
                .operands = witness.spot.operands,
                .share = suspect.share()};
    }

    std::optional<Sighting> confirm(const Suspect& suspect) {
        for (const auto& [pass, suspected] : suspect.record->made) {
            if (suspect.fault() == Fault::Precision) // which comes of the uniforms, and a sample cannot invent
                return sightingOf(suspect, pass, {suspected.pixels.front(), false});
            Exact& exact = exactFor(suspect.scene);
            const std::optional<Confirmed> witness = findWitness(suspect, pass, exact);
            if (witness && (suspect.fault() == Fault::Overflow || decidesBranch(suspect, exact) ||
                            reachesScreen(suspect, pass, witness->spot, exact)))
                return sightingOf(suspect, pass, *witness);
        }
        return std::nullopt;
    }

    /// It is looked for over the witness, and then where the survey saw it.
    bool reachesScreen(const Suspect& suspect, std::size_t origin, const Tally::Spot& witness, Exact& exact) const {
        std::size_t last = plan_.passes.size() - 1;
        while (last > 0 && plan_.passes[last].output != 0)
            --last;
        const Size from = sizeOf(origin, suspect);
        const Size screen = sizeOf(last, suspect);
        const auto shows = [&](const Tally::Spot& spot) { return showsNear(spot, suspect.key, last, screen, exact); };
        return shows({witness.x * screen.width / from.width, witness.y * screen.height / from.height}) ||
               anyOf(suspect.record->onScreen.pixels, shows);
    }

    const Compiled& compiled_;
    const RenderPlan& plan_;
    std::vector<Shot> shots_;
    std::map<std::size_t, Exact> exact_; ///< By scene.
    Exploration result_;
};

} // namespace

Exploration explore(const Compiled& compiled) {
    return Explorer(compiled).run();
}

} // namespace vpfx::execute
