#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkTextureDepthTwin(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass&, const Input& input) { reportDepthOfTexture(facts, input, out); });
}

} // namespace

Rule textureDepthTwin() {
    return {.code = "G014",
            .name = "texture-depth-twin",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A texture input has `use_depth_buffer`.",
            .inGame = notLoaded,
            .explanation =
                "The mod logs G033 for this before it comes to G014, so G014 is shown only when G033 is not selected.",
            .example = twoPass({graphFile, R"("texture": "Grain")", R"("texture": "Grain", "use_depth_buffer": true)"},
                               {}, {"--ignore", "G033"}),
            .check = checkTextureDepthTwin};
}

} // namespace vpfx::rules
