#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

std::string_view fifteenMoreInputs() {
    static const std::string text = [] {
        std::string inputs = R"("minecraft:scene_color"})";
        for (int number = 2; number <= 16; ++number)
            inputs += fmt::format(",\n        {{\"sampler_name\": \"In{}\", \"target\": \"minecraft:main\"}}", number);
        return inputs;
    }();
    return text;
}

void checkTooManyInputs(const Facts& facts, Sink& out) {
    const std::size_t most = facts.pack.profile.promisedSamplers;
    for (const Pass& pass : facts.graph.passes)
        if (pass.inputs.size() > most)
            out.add(pass.inputsPlace, "{} has {} inputs, and Vulkan promises only {}", pass.title(), pass.inputs.size(),
                    most)
                .help("combine some of them in an earlier pass");
}

} // namespace

Rule tooManyInputs() {
    return {.code = "G115",
            .name = "too-many-inputs",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A pass has more than 16 inputs.",
            .inGame = "the pass fails on devices that give only the minimum",
            .explanation = "Vulkan promises only 16 samplers to a shader stage. Many devices give more, so the pack "
                           "can work for you and fail for others.",
            .example = onePass({graphFile, R"("inputs": [)",
                                R"("inputs": [{"sampler_name": "Seventeenth", "target": "minecraft:main"}, )"},
                               {{graphFile, R"("minecraft:scene_color"})", fifteenMoreInputs()}}, {"--ignore", "S105"}),
            .check = checkTooManyInputs};
}

} // namespace vpfx::rules
