#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkDepthOfTexture(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass&, const Input& input) {
        if (Finding* finding = reportDepthOfTexture(facts, input, out))
            finding->stopsLoader(vpfxOf(facts).jsonOf(input).order.then(loader::afterFields + 1)).twin(Code::G014);
    });
}

} // namespace

Rule depthOfTexture() {
    return {.code = "G033",
            .name = "depth-of-texture",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A texture input has `use_depth_buffer`.",
            .inGame = notLoaded,
            .explanation = "Only targets have depth. The mod has a second code for this, G014, which it never reaches.",
            .example = twoPass({graphFile, R"("texture": "Grain")", R"("texture": "Grain", "use_depth_buffer": true)"}),
            .check = checkDepthOfTexture};
}

} // namespace vpfx::rules
