#include "core/render/frame_flow.hpp"

namespace vpfx {

namespace {

/// Nor need a target be kept that only ever holds its clear colour.
void forgetWhatIsNeverSeen(RenderPlan& plan) {
    std::vector<bool> isCovered(plan.images.size());
    std::vector<bool> isSeen(plan.images.size());
    std::vector<bool> isDrawn(plan.images.size());
    for (const PlannedPass& pass : plan.passes) {
        for (const PlannedBinding& binding : pass.bindings)
            if (binding.kind == PlannedBinding::Sampler && !isCovered[binding.image])
                isSeen[binding.image] = true;
        if (pass.coverage == Coverage::Whole)
            isCovered[pass.output] = true;
        if (pass.coverage != Coverage::Nothing)
            isDrawn[pass.output] = true;
    }
    for (std::size_t image = 0; image < plan.images.size(); ++image)
        if (!isSeen[image] || (plan.images[image].isCleared && !isDrawn[image]))
            plan.images[image].framesBack = 0;
}

std::vector<bool> keptImagesOf(const RenderPlan& plan) {
    std::vector<bool> isKept;
    isKept.reserve(plan.images.size());
    for (const PlannedImage& image : plan.images)
        isKept.push_back(image.framesBack > 0);
    return isKept;
}

void markWhatNeedsEarlierFrames(RenderPlan& plan) {
    std::vector<bool> showsEarlier = keptImagesOf(plan);
    for (PlannedPass& pass : plan.passes) {
        pass.needsEarlierFrames = pass.coverage != Coverage::Whole && showsEarlier[pass.output];
        for (PlannedBinding& binding : pass.bindings) {
            binding.showsEarlierFrames = binding.kind == PlannedBinding::Sampler && showsEarlier[binding.image];
            pass.needsEarlierFrames = pass.needsEarlierFrames || binding.showsEarlierFrames;
        }
        showsEarlier[pass.output] = pass.needsEarlierFrames;
    }
}

void markWhatFeedsLaterFrames(RenderPlan& plan) {
    std::vector<bool> isNeeded = keptImagesOf(plan);
    for (std::size_t at = plan.passes.size(); at-- > 0;) {
        PlannedPass& pass = plan.passes[at];
        pass.feedsLaterFrames = isNeeded[pass.output] && pass.coverage != Coverage::Nothing;
        if (!pass.feedsLaterFrames)
            continue;
        isNeeded[pass.output] = pass.coverage != Coverage::Whole;
        for (const PlannedBinding& binding : pass.bindings)
            if (binding.kind == PlannedBinding::Sampler)
                isNeeded[binding.image] = true;
    }
}

} // namespace

void followEarlierFrames(RenderPlan& plan) {
    forgetWhatIsNeverSeen(plan);
    markWhatNeedsEarlierFrames(plan);
    markWhatFeedsLaterFrames(plan);
}

} // namespace vpfx
