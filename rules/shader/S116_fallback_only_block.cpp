#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fallback.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkFallbackOnlyBlock(const Facts& facts, Sink& out) {
    std::optional<std::string> hazards;
    eachBinding(facts, [&](const Link&, const Binding& binding) {
        if (binding.source != Binding::FromPass && binding.source != Binding::Sizes)
            return;
        const Resource& resource = *binding.resource;
        if (!hazards)
            hazards = fallbackHazards(facts);
        out.add(binding.shader->declarationOf(resource.name), "only the fallback back end supplies the block {}",
                quote(resource.name))
            .help("{}{}",
                  resource.name == samplerInfoBlock
                      ? "remove it, and use `vpfx_ViewSize` and `textureSize(InSampler, 0)`"
                      : "remove it, and make its members `const` values",
                  *hazards);
    });
}

} // namespace

Rule fallbackOnlyBlock() {
    return {.code = "S116",
            .name = "fallback-only-block",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A shader declares a block that only the fallback back end supplies.",
            .inGame = fallsBack,
            .explanation = "`SamplerInfo`, and the blocks in a pass's `uniforms`, come from the PostChain back end. "
                           "The native one fails on them, so the whole pack falls back.",
            .example = onePass(
                {tintFile, "uniform sampler2D InSampler;",
                 "uniform sampler2D InSampler;\nlayout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };"}),
            .check = checkFallbackOnlyBlock};
}

} // namespace vpfx::rules
