#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkInputNeedsOneSource(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass&, const Input& input) {
        if (Finding* finding = reportInputSource(facts, input, out))
            finding->stopsLoader(vpfxOf(facts).jsonOf(input).order.then(loader::afterFields)).twin(Code::G012);
    });
}

} // namespace

Rule inputNeedsOneSource() {
    return {.code = "G032",
            .name = "input-needs-one-source",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An input does not have exactly one of `target` and `texture`.",
            .inGame = notLoaded,
            .explanation = "An input reads either a target or a texture. The mod has a second code for this, G012, "
                           "which it never reaches.",
            .example = onePass({graphFile, R"({"sampler_name": "In", "target": "minecraft:scene_color"})",
                                R"({"sampler_name": "In"})"}),
            .check = checkInputNeedsOneSource};
}

} // namespace vpfx::rules
