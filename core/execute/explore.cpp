#include "core/execute/explore.hpp"

#include "core/execute/exact.hpp"
#include "core/execute/survey.hpp"
#include "core/scene/layers.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// A few of the pixels, far apart, and the first from their middle.
std::vector<Tally::Spot> someOf(const Tally::Spots& spots) {
    std::vector<Tally::Spot> chosen;
    for (const std::size_t eighths : {4U, 1U, 7U, 3U})
        if (!spots.pixels.empty())
            chosen.push_back(spots.pixels[spots.pixels.size() * eighths / 8]);
    return chosen;
}

class Explorer {
public:
    explicit Explorer(const Compiled& compiled) : compiled_(compiled), plan_(*compiled.plan) {
        for (const auto& [name, layer] : builtinLayers())
            shots_.push_back({std::string(name), {layer}, screenOf({layer}, usualWindow)});
    }

    Exploration run(const std::function<void()>& progress) && {
        std::vector<std::unique_ptr<Survey>> surveys(shots_.size());
        inParallel(shots_.size(), [&](std::size_t scene) {
            surveys[scene] = std::make_unique<Survey>(compiled_, shots_[scene], static_cast<std::uint32_t>(scene));
            progress();
        });
        std::map<std::uint32_t, std::vector<Suspect>> suspects;
        for (std::size_t scene = 0; scene < shots_.size(); ++scene) {
            noteCosts(*surveys[scene]);
            for (const auto& [key, record] : surveys[scene]->tally.records)
                if (const Suspect suspect{key, scene, &record};
                    !record.made.empty() && suspect.share() > suspect.leastShare())
                    suspects[key].push_back(suspect);
        }
        for (auto& [key, list] : suspects) {
            judge(list);
            progress();
        }
        return std::move(result_);
    }

private:
    struct Suspect {
        std::uint32_t key;
        std::size_t scene;
        const Tally::Record* record;

        [[nodiscard]] Fault fault() const { return tag::faultOf(key); }
        [[nodiscard]] double share() const {
            double most = fault() == Fault::Overflow ? record->made.begin()->second.share : record->onScreen.share;
            for (const auto& [pass, spots] : record->deciding)
                most = std::max(most, spots.share);
            return std::min(most, 1.0);
        }
        /// Advice is for what shows.
        [[nodiscard]] double leastShare() const {
            return fault() == Fault::Precision ? 0.1 : fault() == Fault::Overflow ? 0.01 : 0;
        }
    };

    void noteCosts(const Survey& survey) {
        result_.costs.resize(std::max(result_.costs.size(), survey.costs.size()));
        for (std::size_t pass = 0; pass < survey.costs.size(); ++pass)
            if (Cost& highest = result_.costs[pass];
                highest.scene.empty() || (!highest.atLeast && (survey.costs[pass].atLeast ||
                                                               survey.costs[pass].weight() > highest.weight() * 1.05)))
                highest = survey.costs[pass];
        if (survey.overBudget)
            result_.unfinished = overBudget;
    }

    /// Tries the scenes in which the fault is largest, until one shows more than a lone pixel.
    void judge(std::vector<Suspect>& suspects) {
        constexpr std::size_t mostScenes = 6;
        std::ranges::stable_sort(suspects, std::greater<>(),
                                 [](const Suspect& one) { return std::round(std::log2(one.share())); });
        std::optional<Sighting> best;
        for (std::size_t at = 0; at < std::min(suspects.size(), mostScenes) && (!best || best->lone); ++at) {
            try {
                if (std::optional<Sighting> seen = confirm(suspects[at]); seen && (!best || !seen->lone))
                    best = std::move(seen);
            } catch (const Exact::OverBudget&) {
                exact_.clear();
                result_.unfinished = overBudget;
                break;
            }
        }
        if (best)
            result_.sightings.push_back(std::move(*best));
    }

    Exact& exactFor(std::size_t scene) {
        constexpr std::size_t mostKept = 3;
        if (!exact_.contains(scene) && exact_.size() == mostKept)
            exact_.clear();
        return exact_.try_emplace(scene, compiled_, shots_[scene]).first->second;
    }

    [[nodiscard]] Size sizeOf(std::size_t pass, const Suspect& suspect) const {
        return plan_.images[plan_.passes[pass].output].sizeOn(shots_[suspect.scene].size);
    }

    [[nodiscard]] Sighting sightingOf(const Suspect& suspect, std::size_t pass, const Tally::Spot& spot) const {
        return {suspect.fault(),
                compiled_.sites[tag::siteOf(suspect.key)],
                suspect.key < tag::Grave,
                false,
                !suspect.record->deciding.empty(),
                shots_[suspect.scene].name,
                static_cast<std::uint32_t>(pass),
                spot.x,
                sizeOf(pass, suspect).height - 1 - spot.y,
                spot.operands,
                suspect.share()};
    }

    std::optional<Sighting> confirm(const Suspect& suspect) {
        for (const auto& [pass, suspected] : suspect.record->made) {
            if (suspect.fault() == Fault::Precision) // which comes of the uniforms, and a sample cannot invent
                return sightingOf(suspect, pass, someOf(suspected).front());
            Exact& exact = exactFor(suspect.scene);
            const std::vector<Tally::Spot>& made = exact.tally.records[suspect.key].made[pass].pixels;
            std::optional<Tally::Spot> witness;
            std::size_t inItsTile = 0;
            for (const Tally::Spot& spot : someOf(suspected)) {
                if (witness && made.size() > 1)
                    break;
                exact.tagsAt(pass, spot.x, spot.y);
                inItsTile = 0;
                for (const Tally::Spot& one : made) {
                    if (one.x / Surface::tileSide != spot.x / Surface::tileSide ||
                        one.y / Surface::tileSide != spot.y / Surface::tileSide)
                        continue;
                    ++inItsTile;
                    if (!witness || (one.x == spot.x && one.y == spot.y))
                        witness = one;
                }
            }
            if (!witness || !isSeen(suspect, exact, pass, *witness))
                continue;
            Sighting sighting = sightingOf(suspect, pass, *witness);
            sighting.lone =
                made.size() == 1 || (suspect.fault() == Fault::Infinite &&
                                     inItsTile <= 2 * std::size_t{Surface::tileSide} && suspect.share() < 0.02);
            return sighting;
        }
        return std::nullopt;
    }

    bool isSeen(const Suspect& suspect, Exact& exact, std::size_t origin, const Tally::Spot& witness) const {
        const Tally::Record& record = exact.tally.records[suspect.key];
        for (const auto& [pass, spots] : suspect.record->deciding)
            for (const Tally::Spot& spot : someOf(spots))
                if (record.deciding.empty())
                    exact.tagsAt(pass, spot.x, spot.y);
        if (!record.deciding.empty() || suspect.fault() == Fault::Overflow)
            return true;
        std::size_t last = plan_.passes.size() - 1;
        while (last > 0 && plan_.passes[last].output != 0)
            --last;
        const Size from = sizeOf(origin, suspect);
        const Size screen = sizeOf(last, suspect);
        std::vector<Tally::Spot> spots = someOf(suspect.record->onScreen);
        spots.insert(spots.begin(), {witness.x * screen.width / from.width, witness.y * screen.height / from.height});
        return anyOf(spots, [&](const Tally::Spot& spot) {
            // Where faults meet, each wins in only some of a tile's pixels.
            for (std::uint32_t lane = 0; lane < lanes; ++lane) {
                const Surface::Tags tags = exact.tagsAt(last, std::min(spot.x / 8 * 8 + lane % 8, screen.width - 1),
                                                        std::min(spot.y / 8 * 8 + lane / 8, screen.height - 1));
                if (anyOf(std::span(tags).first(3),
                          [&](std::uint32_t mark) { return tag::keyOf(mark) == suspect.key; }))
                    return true;
            }
            return false;
        });
    }

    static constexpr std::string_view overBudget = "a scene took more than `deep-megasteps`";
    const Compiled& compiled_;
    const RenderPlan& plan_;
    std::vector<Shot> shots_;
    std::map<std::size_t, Exact> exact_;
    Exploration result_;
};

} // namespace

Exploration explore(const Compiled& compiled, const std::function<void()>& progress) {
    return Explorer(compiled).run(progress);
}

} // namespace vpfx::execute
