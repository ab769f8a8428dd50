#include "core/deep/step_flaws.hpp"

#include "core/deep/steps.hpp"
#include "core/execute/exact_renderer.hpp"
#include "core/scene/layers.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

// U121's terms: a note where the first share of the screen moves by more than the first levels, and likewise a warning.
constexpr double leastShareForNote = 0.02;
constexpr int levelsForNote = 8;
constexpr double leastShareForWarning = 0.2;
constexpr int levelsForWarning = 32;

using JumpingSites = std::vector<const JumpingSite*>;

/// Draws the screen once with every varying a little high, and once a little low.
class VaryingTrial {
public:
    explicit VaryingTrial(const Compiled& compiled) : compiled_(compiled) {
        for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass) {
            if (compiled.obstacleTo(pass))
                continue;
            const std::vector<TracedOp> ops = traceOrigins(compiled, pass);
            steps.push_back({pass, stepsOnVaryings(ops)});
            for (const TracedOp& traced : ops) {
                if (traced.magnifiesSine())
                    sineHashes_.insert(traced.op);
                if (traced.op->kind == Opcode::Gather ||
                    (traced.op->kind == Opcode::Sample && !compiled.filteringOf(pass, *traced.op).linear))
                    unblendedReads_.insert(traced.op);
            }
        }
    }

    /// The steps of the `settled` sites go the same way in both.
    Difference differenceIn(const Shot& shot, const JumpingSites& settled) {
        const Probe high = probeFor(varyingErrorOfGpus, settled);
        const Probe low = probeFor(-varyingErrorOfGpus, settled);
        try {
            if (!spreadsTooFar_)
                return exactDifference(shot, high, low);
        } catch (const SpreadsTooFar&) {
            spreadsTooFar_ = true;
        }
        try {
            Experiment experiment(compiled_, shot, {Sample::Sparse});
            return {experiment.screenUnder(high), experiment.screenUnder(low)};
        } catch (const Experiment::TooHeavy&) { // which U110 reports
            return {};
        }
    }

    struct StepsOfPass {
        std::size_t pass;
        Ops ops;
    };
    std::vector<StepsOfPass> steps;

private:
    /// Of tiles from all over the screen. A sample is rougher, since a read that jumps may land on the same stand-in
    /// or on a far one, and so serves only where each tile depends on much of the screen.
    [[nodiscard]] Difference exactDifference(const Shot& shot, const Probe& high, const Probe& low) const {
        constexpr std::size_t tilesOfFirstLook = 16;
        constexpr std::size_t tiles = 64;
        constexpr std::size_t mostTilesShaded = 10'000;
        ExactRenderer withHigh(compiled_, shot, {nullptr, &high, nullptr, mostTilesShaded});
        ExactRenderer withLow(compiled_, shot, {nullptr, &low, nullptr, mostTilesShaded});
        const std::size_t last = compiled_.finalPass();
        Difference difference;
        for (std::size_t number = 0; number < tiles && (number != tilesOfFirstLook || difference.moved > 0); ++number) {
            const Tile tile = tileOn(shot.size, number);
            const Mask inside = tile.lanesWithin(shot.size);
            eachLane(inside, [&](std::size_t lane) {
                const std::uint32_t x = tile.x[lane];
                const std::uint32_t y = tile.y[lane];
                difference.add({withHigh.texelAt(last, x, y), withHigh.tagsAt(last, x, y)},
                               {withLow.texelAt(last, x, y), withLow.tagsAt(last, x, y)},
                               1.0 / tiles / std::popcount(inside),
                               {(x + 0.5) / shot.size.width, (y + 0.5) / shot.size.height});
            });
        }
        return difference;
    }

    /// Each falls into the gaps that those before it left.
    static Tile tileOn(Size screen, std::size_t number) {
        constexpr double plasticNumber = 1.324717957244746;
        const auto along = [&](std::uint32_t side, double step) {
            const auto pixel =
                static_cast<std::uint32_t>(std::fmod(0.5 + step * static_cast<double>(number), 1) * side);
            return pixel - pixel % Surface::tileSide;
        };
        return Tile::at(along(screen.width, 1 / plasticNumber),
                        along(screen.height, 1 / plasticNumber / plasticNumber));
    }

    /// A step inside a sampler is not the shader's, and a sine hash is U111's. So neither is left to differ.
    [[nodiscard]] Probe probeFor(double error, const JumpingSites& settled) const {
        const Probe rounding = movingReads(unblendedReads_, [](const Surface& image, std::array<double, 2> at) {
            const auto rounded = [](double coordinate, double parts) {
                return (std::round(coordinate * parts) + 0.25) / parts;
            };
            return std::array{rounded(at[0], 256.0 * image.size.width), rounded(at[1], 256.0 * image.size.height)};
        });
        std::map<const Op*, double> reaches;
        for (const JumpingSite* site : settled)
            for (const Op* op : site->ops)
                reaches[op] = 2 * site->widestMove;
        const auto wants = [this, reaches](const Op& op) {
            return reaches.contains(&op) || sineHashes_.contains(&op) || unblendedReads_.contains(&op);
        };
        const auto after = [reaches, rounding](const Op& op, Machine& machine) {
            if (op.readsImage())
                rounding.after(op, machine);
            else if (const auto reach = reaches.find(&op); reach != reaches.end())
                settleStep(op, machine, reach->second);
            else
                machine.values[op.to].fill(std::bit_cast<std::uint32_t>(0.37F));
        };
        const auto before = [rounding](const Op& op, Machine& machine) {
            if (op.readsImage())
                rounding.before(op, machine);
        };
        return {wants, after, before, error};
    }

    const Compiled& compiled_;
    Ops sineHashes_;
    Ops unblendedReads_;
    bool spreadsTooFar_ = false;
};

/// Sites that step on the same value, as `floor(x)` and `fract(x)` do, or that are one site in several passes.
std::vector<JumpingSites> inGroups(const std::vector<JumpingSite>& sites) {
    std::vector<JumpingSites> groups;
    for (const JumpingSite& site : sites) {
        const auto goesWith = [&](const JumpingSite* other) {
            return other->site == site.site || (other->pass == site.pass && anyOf(site.inputs, [&](Hash one) {
                                                    return other->inputs.contains(one);
                                                }));
        };
        if (!site.sitsOnStep())
            continue;
        JumpingSites* group = findIf(groups, [&](const JumpingSites& one) { return anyOf(one, goesWith); });
        (group ? *group : groups.emplace_back()).push_back(&site);
    }
    return groups;
}

class StepSearch {
public:
    StepSearch(const Compiled& compiled, const std::function<bool(std::size_t)>& isAsked)
        : compiled_(compiled), trial_(compiled) {
        std::erase_if(trial_.steps, [&](const auto& one) { return one.ops.empty() || !isAsked(one.pass); });
    }

    /// Each size of screen is tried once, until a pass has a flaw. Other everyday scenes are tried for the steps that
    /// no pixel has taken yet.
    std::vector<Flaw> run(const std::vector<Shot>& shots) && {
        std::vector<Size> sizes;
        for (const Shot& shot : shots) {
            const bool isNewSize = !has(sizes, shot.size);
            if (isNewSize || !isUnusualScene(shot.name))
                tryScene(shot, isNewSize);
            sizes.push_back(shot.size);
        }
        return std::move(flaws_);
    }

private:
    void tryScene(const Shot& shot, bool isNewSize) {
        std::optional<FlatScene> flat;
        std::vector<JumpingSite> sites;
        bool hasNew = false;
        for (const auto& [pass, steps] : trial_.steps) {
            if (!isNewSize && passesThatRanAll_.contains(pass))
                continue;
            if (!flat)
                flat.emplace(compiled_, atOddTime(shot));
            Jumps jumps = findJumps(Pattern::Flat, steps, compiled_, pass, *flat);
            if (!jumps.ranAll && jumps.sites.empty() && passesTriedAtEdges_.insert(pass).second)
                jumps = findJumps(Pattern::Zigzags, steps, compiled_, pass, *flat);
            if (jumps.ranAll)
                passesThatRanAll_.insert(pass);
            bool isNew = false;
            for (const JumpingSite& site : jumps.sites)
                isNew = tried_.emplace(pass, site.site).second || isNew;
            if (isNew && mayChangePicture(compiled_, pass, *flat))
                passesThatMayChange_.insert(pass);
            if (passesThatMayChange_.contains(pass)) {
                hasNew = hasNew || isNew || (isNewSize && !jumps.sites.empty() && !hasFlawIn(pass));
                std::ranges::move(jumps.sites, std::back_inserter(sites));
            }
        }
        if (hasNew)
            judge(sites, shot);
    }

    [[nodiscard]] bool hasFlawIn(std::size_t pass) const {
        return anyOf(flaws_, [&](const Flaw& known) { return known.pass == pass; });
    }

    /// A pattern that moves with the clock passes over a step at round times, and that is no fault.
    [[nodiscard]] Shot atOddTime(Shot shot) const {
        shot.time = sceneValuesOf(shot, *compiled_.plan).number("Time") + 0.371237;
        return shot;
    }

    void judge(const std::vector<JumpingSite>& sites, const Shot& shot) {
        const Difference whole = trial_.differenceIn(shot, {});
        if (whole.shareOver(levelsForNote) <= leastShareForNote)
            return;
        const std::vector<JumpingSites> groups = inGroups(sites);
        const auto settlingAllBut = [&](const JumpingSites* spared) {
            JumpingSites settled;
            for (const JumpingSites& group : groups)
                if (&group != spared)
                    settled.insert(settled.end(), group.begin(), group.end());
            return trial_.differenceIn(shot, settled);
        };
        // What still moves once every step is settled is noise that was made of the varying's digits.
        const JumpingSite* magnified = findIf(sites, [](const JumpingSite& site) { return !site.sitsOnStep(); });
        if (magnified &&
            (groups.empty() || settlingAllBut(nullptr).shareOver(levelsForNote) > whole.shareOver(levelsForNote) / 2))
            return add(Flaw::MagnifiedDigits, *magnified, whole, shot);
        bool isExplained = false;
        for (const JumpingSites& group : std::span(groups).first(std::min(groups.size(), mostGroupsTriedAlone))) {
            const Difference own = groups.size() == 1 ? whole : settlingAllBut(&group);
            if (own.shareOver(levelsForNote) <= leastShareForNote)
                continue;
            isExplained = true;
            // Two steps can make up for each other, so that one alone does more than all together.
            add(Flaw::OnStep, *group.front(), own.moved < whole.moved ? own : whole, shot);
        }
        if (!isExplained)
            add(Flaw::OnStep, *groups.front().front(), whole, shot);
    }

    void add(Flaw::Kind kind, const JumpingSite& site, const Difference& difference, const Shot& shot) {
        Flaw flaw{kind, compiled_.sites[site.site], shot.name, static_cast<std::uint32_t>(site.pass)};
        placeFlaw(flaw, difference, compiled_, shot);
        flaw.share = difference.shareOver(levelsForNote);
        flaw.operands = {site.value, static_cast<double>(difference.mostLevels)};
        flaw.isSevere = kind == Flaw::OnStep && difference.shareOver(levelsForWarning) >= leastShareForWarning;
        if (!anyOf(flaws_, [&](const Flaw& known) { return known.site == flaw.site; }))
            flaws_.push_back(std::move(flaw));
    }

    /// Of more than this, the others show once these are mended.
    static constexpr std::size_t mostGroupsTriedAlone = 6;

    const Compiled& compiled_;
    VaryingTrial trial_;
    std::set<std::size_t> passesThatRanAll_;
    std::set<std::size_t> passesTriedAtEdges_;
    std::set<std::size_t> passesThatMayChange_;
    std::set<std::pair<std::size_t, SiteNumber>> tried_; ///< With their passes.
    std::vector<Flaw> flaws_;
};

} // namespace

std::vector<Flaw> findStepFlaws(const Compiled& compiled, const std::vector<Shot>& shots,
                                const std::function<bool(std::size_t pass)>& isAsked) {
    return StepSearch(compiled, isAsked).run(shots);
}

} // namespace vpfx::execute
