#include "core/deep/survey.hpp"

#include "core/deep/sampled_frames.hpp"
#include "core/deep/sampled_pass.hpp"
#include "core/system/wire.hpp"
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

void tallyScreen(const Surface& screen, FaultLog& faultLog) {
    const std::size_t width = screen.columns.pixels.size();
    for (std::size_t at = 0; at < screen.tags.size(); ++at) {
        const std::size_t column = at % width;
        const std::size_t row = at / width;
        faultLog.addOnScreen(screen.tags[at], screen.columns.pixels[column], screen.rows.pixels[row],
                             screen.columns.shares[column] * screen.rows.shares[row]);
    }
    for (auto& [key, record] : faultLog.records)
        record.onScreen.thin();
}

} // namespace

/// The images of one survey. Where there is a cache, each has a hash of what it holds.
class Survey::Images {
public:
    Images(const RenderPlan& plan, std::vector<Surface> given) : all(std::move(given)), plan_(plan) {}

    Images(const Compiled& compiled, LazyScene& situation, const Shot& shot, Sample sample,
           const SurveyCacheKeys* recall)
        : plan_(*compiled.plan), recall_(recall) {
        const RenderPlan& plan = plan_;
        if (!recall) {
            all = situation.sampled(sample);
            addEarlierFrames(compiled, shot, all);
            return;
        }
        scene_ = hashOf(shot, sample.density, sample.seed, sample.thinsSmallTargets, sample.isScattered,
                        plan.uses(ImageKind::ShadowDepth), plan.conventions, plan.geometry);
        for (std::size_t image = 0; image < plan.images.size(); ++image)
            contents_.push_back(recall->keyOfImage(image, scene_));
        all = situation.sampled(sample, [&](std::size_t image) {
            const SurveyCache::Drawn* known = recall->find(contents_[image]);
            return known ? &known->texels : nullptr;
        });
        for (std::size_t image = 0; image < all.size(); ++image)
            if (all[image].isSampled() && plan.images[image].kind != ImageKind::Target)
                recall->keep(contents_[image], {all[image].texels});
        addEarlierFrames(compiled, shot, all);
        for (std::size_t image = 0; image < all.size(); ++image)
            if (plan.images[image].framesBack > 0)
                contents_[image] = hashOf(contents_[image], all[image].texels);
    }

    /// What `draw` gives, unless that is remembered. It has drawn into the pass's target either way.
    SurveyCache::Drawn drawOrRecall(std::size_t pass, const std::function<SurveyCache::Drawn()>& draw) {
        const PlannedPass& planned = plan_.passes[pass];
        Surface& target = all[planned.output];
        const auto isTainted = [&](const PlannedBinding& binding) {
            return binding.kind == PlannedBinding::Sampler && all[binding.image].tainted;
        };
        const bool mayRecall = recall_ && !target.tainted && !anyOf(planned.bindings, isTainted);
        const Hash key = mayRecall ? recall_->keyOfPass(pass, contents_) : 0;
        const SurveyCache::Drawn* known = mayRecall ? recall_->find(key) : nullptr;
        SurveyCache::Drawn drawn = known ? *known : draw();
        if (known)
            target.texels = known->texels;
        else if (mayRecall && !target.tainted)
            recall_->keep(key, {target.texels, drawn.cost, drawn.edgesNotFalling});
        if (recall_)
            contents_[planned.output] = hashOf(recall_->keyOfImage(planned.output, scene_), target.texels);
        return drawn;
    }

    std::vector<Surface> all;

private:
    const RenderPlan& plan_;
    const SurveyCacheKeys* recall_ = nullptr;
    Hash scene_ = 0;
    std::vector<Hash> contents_;
};

Survey::Survey(const Compiled& compiled, const Shot& shot, Sample sample, const std::function<void()>& afterPass,
               const SurveyCacheKeys* recall)
    : faultLog(compiled) {
    LazyScene situation(*compiled.plan, shot);
    try {
        Images images(compiled, situation, shot, sample, recall);
        run(compiled, shot, situation.conditions, images, afterPass);
    } catch (const OverBudget&) { // in its earlier frames
        overBudget = true;
    }
}

Survey::Survey(const Compiled& compiled, const Shot& shot, const SceneValues& conditions, std::vector<Surface> images)
    : faultLog(compiled) {
    Images given(*compiled.plan, std::move(images));
    run(compiled, shot, conditions, given, [] {});
}

void Survey::run(const Compiled& compiled, const Shot& shot, const SceneValues& conditions, Images& surveyed,
                 const std::function<void()>& afterPass) {
    const RenderPlan& plan = *compiled.plan;
    const Uniforms uniforms(conditions);
    std::vector<Surface>& images = surveyed.all;
    std::uint64_t steps = 0;
    const auto runPass = [&](std::size_t pass) {
        PassRunner runner(compiled, pass, uniforms, [&](std::size_t image) -> Surface& { return images[image]; });
        runner.fragment.findsLostDigits = hasLargeNumbers(conditions);
        SurveyCache::Drawn drawn;
        drawn.cost = shadeSample(
            runner, images[plan.passes[pass].output], shot.size, [&](const SampledTile& part, const Shaded& shaded) {
                faultLog.add(pass, runner, part.tile, shaded, [&](std::size_t lane) { return part.shareOf(lane); });
            });
        faultLog.thin(pass);
        drawn.cost.scene = shot.name;
        drawn.cost.busiest = busiestLoopOf(runner, compiled);
        addEdgesNotFalling(runner.vertex, compiled.sites, drawn.edgesNotFalling);
        addEdgesNotFalling(runner.fragment, compiled.sites, drawn.edgesNotFalling);
        steps += runner.fragment.steps;
        ++passesRun;
        return drawn;
    };
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
        if (compiled.obstacleTo(pass)) {
            standIn(images[plan.passes[pass].output]);
            costs.push_back({.isGuess = true});
            continue;
        }
        SurveyCache::Drawn drawn = surveyed.drawOrRecall(pass, [&] { return runPass(pass); });
        afterPass();
        costs.push_back(drawn.cost);
        edgesNotFalling.merge(drawn.edgesNotFalling);
        overBudget = steps / 1'000'000 > plan.limits.deepMegasteps;
        if (drawn.cost.isSpent || (drawn.cost.atLeast && drawn.cost.isStuck) || overBudget)
            return;
        if (drawn.cost.atLeast) // a later pass may still freeze the game, whatever this one draws
            standIn(images[plan.passes[pass].output]);
    }
    if (anyOf(costs, [](const Cost& cost) { return cost.atLeast; }))
        return;
    tallyScreen(images.front(), faultLog);
    picture = std::move(images.front().texels);
}

} // namespace vpfx::execute
