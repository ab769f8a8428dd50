#include "core/deep/sampled_frames.hpp"

#include "core/deep/sampled_pass.hpp"
#include "core/execute/frame_values.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

constexpr std::uint32_t muchLaterFrame = 601;

} // namespace

SampledFrames::SampledFrames(const Compiled& compiled, const Shot& shot, std::vector<Surface> sceneImages,
                             Redrawn redrawn)
    : compiled_(compiled), shot_(shot.before(shot.earlierFrames())), uniforms_(sceneValuesOf(shot_, *compiled.plan)),
      images_(std::move(sceneImages)), outputs_(compiled.plan->passes.size()) {
    const RenderPlan& plan = *compiled.plan;
    for (std::size_t image = 0; image < plan.images.size(); ++image)
        if (plan.images[image].framesBack > 0)
            fill(image, plan.images[image].firstTexel(shot.start));
    const Uniforms later(sceneValuesOf(shot.at({muchLaterFrame}), plan));
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
        const PlannedPass& planned = plan.passes[pass];
        const bool mayBeRedrawn = planned.needsEarlierFrames || redrawn == Redrawn::AllThatChanges;
        isTimed_ =
            isTimed_ || (planned.feedsLaterFrames && mayBeRedrawn && readsChange(compiled, pass, uniforms_, later));
        isRedrawn_.push_back(planned.needsEarlierFrames || (mayBeRedrawn && isTimed_));
    }
}

void SampledFrames::fill(std::size_t image, std::uint32_t texel) {
    std::ranges::fill(images_[image].texels, texel);
    kept_[image].assign(compiled_.plan->images[image].framesBack, images_[image]);
}

Surface& SampledFrames::before(std::size_t pass, std::size_t image) {
    std::optional<std::size_t> writer = compiled_.lastWriter(image, pass);
    while (writer && compiled_.plan->passes[*writer].coverage == Coverage::Nothing)
        writer = compiled_.lastWriter(image, *writer);
    return writer ? outputs_[*writer] : images_[image];
}

bool SampledFrames::draw(std::size_t pass) {
    const PlannedPass& planned = compiled_.plan->passes[pass];
    Surface& target = outputs_[pass];
    if (planned.coverage != Coverage::Whole)
        target = before(pass, planned.output);
    else if (target.texels.empty()) // for its size alone: an earlier pass that writes it may never be drawn
        target = images_[planned.output];
    if (compiled_.obstacleTo(pass)) {
        standIn(target);
        return true;
    }
    PassRunner runner(compiled_, pass, uniforms_, [&](std::size_t image) -> Surface& { return before(pass, image); });
    const Cost cost = shadeSample(runner, target, shot_.size, [](const SampledTile&, const Shaded&) {});
    stepsOfLastFrame_ += cost.steps;
    steps_ += runner.fragment.steps;
    if (steps_ / 1'000'000 > compiled_.plan->limits.deepMegasteps)
        throw OverBudget{};
    return !cost.atLeast && !cost.isStuck;
}

bool SampledFrames::advance() {
    const RenderPlan& plan = *compiled_.plan;
    stepsOfLastFrame_ = 0;
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass)
        if (plan.passes[pass].feedsLaterFrames && (isRedrawn_[pass] || outputs_[pass].texels.empty()) && !draw(pass))
            return false;
    ++framesUnchanged_;
    for (auto& [image, frames] : kept_) {
        frames.push_back(before(plan.passes.size(), image));
        if (frames.back().texels != frames.front().texels)
            framesUnchanged_ = 0;
        frames.pop_front();
        images_[image] = frames.front();
    }
    ++shot_.frame;
    if (isTimed_)
        uniforms_ = Uniforms(sceneValuesOf(shot_, plan));
    return true;
}

const Surface* SampledFrames::drawScreen() {
    const std::vector<PlannedPass>& passes = compiled_.plan->passes;
    for (std::size_t pass = 0; pass < passes.size(); ++pass)
        if (passes[pass].coverage != Coverage::Nothing && !draw(pass))
            return nullptr;
    return &before(passes.size(), 0);
}

Shot shotToSample(const Shot& shot, const RenderPlan& plan) {
    return plan.readsEarlierFrames() ? shot.at({static_cast<std::uint32_t>(plan.framesBack() + 1)}) : shot;
}

void addEarlierFrames(const Compiled& compiled, const Shot& shot, std::vector<Surface>& sceneImages) {
    if (!compiled.plan->readsEarlierFrames())
        return;
    SampledFrames frames(compiled, shot, std::move(sceneImages));
    while (frames.shot().frame < shot.frame && frames.advance()) {
    }
    sceneImages = frames.images();
}

} // namespace vpfx::execute
