#include "core/render/plan.hpp"

#include "core/render/pass_uniforms.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

std::uint32_t PlannedImage::firstTexel(Start start) const {
    if (isCleared && (framesBack == 0 || start == Start::Black || !isScreenShaped()))
        return clearColour;
    return framesBack > 0 ? texelAt(start) : unwrittenTexel;
}

bool PlannedPass::reads(std::size_t image) const {
    return anyOf(bindings, [&](const PlannedBinding& binding) {
        return binding.kind == PlannedBinding::Sampler && binding.image == image;
    });
}

bool RenderPlan::uses(ImageKind kind) const {
    return anyOf(images, [&](const PlannedImage& image) { return image.kind == kind; });
}

std::size_t RenderPlan::framesBack() const {
    return std::ranges::max_element(images, {}, &PlannedImage::framesBack)->framesBack;
}

SceneValues sceneValuesOf(const Shot& shot, const RenderPlan& plan) {
    return sceneValuesFor(Overlay(shot.layers), {shot.size, shot.time, shot.frame, plan.uses(ImageKind::ShadowDepth),
                                                 plan.shadowMapSize, plan.conventions, plan.frameBlocks});
}

Uniforms::Uniforms(const SceneValues& conditions) : screen(conditions.screen) {
    for (const FrameBlock& block : conditions.blocks)
        frameBlocks_.push_back(vpfx::bytesOf(block, conditions));
}

std::string Uniforms::bytesOf(const PlannedBinding& block, const RenderPlan& plan) const {
    std::string bytes = block.kind == PlannedBinding::FrameValues ? frameBlocks_[block.frameBlock] : block.bytes;
    if (block.kind == PlannedBinding::Sizes) {
        std::vector<Size> sizes;
        sizes.reserve(block.sized.size());
        for (const std::size_t image : block.sized)
            sizes.push_back(plan.images[image].sizeOn(screen));
        bytes = sizesBytes(sizes);
    }
    bytes.resize(block.bytes.size());
    return bytes;
}

} // namespace vpfx
