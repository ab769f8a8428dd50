#include "core/deep/survey_cache.hpp"

#include "core/system/wire.hpp"

namespace vpfx::execute {

const SurveyCache::Drawn* SurveyCache::find(Hash key) const {
    const std::lock_guard lock(mutex_);
    const auto found = drawn_.find(key);
    return found == drawn_.end() ? nullptr : &found->second;
}

void SurveyCache::keep(Hash key, Drawn drawn) {
    constexpr std::size_t mostBytes = 32 * megabyte;
    const std::lock_guard lock(mutex_);
    bytes_ += drawn.texels.size() * sizeof(std::uint32_t);
    if (bytes_ <= mostBytes)
        drawn_.emplace(key, std::move(drawn));
}

void SurveyCache::clear() {
    const std::lock_guard lock(mutex_);
    drawn_.clear();
    bytes_ = 0;
}

SurveyCacheKeys::SurveyCacheKeys(SurveyCache& shared, const RenderPlan& plan, Access access)
    : memory_(shared), plan_(plan), access_(access) {
    for (const PlannedImage& image : plan.images)
        images_.push_back(hashOf(image));
    for (const PlannedStage& stage : plan.stages)
        stages_.push_back(hashOf(stage.code, stage.shader, stage.sites.instructions));
}

Hash SurveyCacheKeys::keyOfImage(std::size_t image, Hash scene) const {
    return hashOf(images_[image], scene);
}

Hash SurveyCacheKeys::keyOfPass(std::size_t pass, std::span<const Hash> contents) const {
    const PlannedPass& planned = plan_.passes[pass];
    Hash key = hashOf(stages_[planned.vertex], stages_[planned.fragment], contents[planned.output]);
    for (const PlannedBinding& binding : planned.bindings) {
        key = hashOf(key, binding.kind, binding.bytes);
        if (binding.kind == PlannedBinding::Sampler)
            key = hashOf(key, contents[binding.image], binding.filtering);
        if (binding.kind == PlannedBinding::FrameValues)
            key = hashOf(key, plan_.frameBlocks[binding.frameBlock]);
        for (const std::size_t image : binding.sized)
            key = hashOf(key, images_[image]);
    }
    return key;
}

void SurveyCacheKeys::keep(Hash key, SurveyCache::Drawn drawn) const {
    if (access_ == Access::Write)
        memory_.keep(key, std::move(drawn));
}

} // namespace vpfx::execute
