#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidSamplerName(const Facts& facts, Sink& out) {
    eachInput(facts, [&](const Pass&, const Input& input) {
        if (input.name && !isIdentifier(input.name.text))
            refuses(out.add(input.name.place, "{} is not a valid sampler name", quote(input.name.text)), input.name,
                    vpfxOf(facts).jsonOf(input).meaning.then(loader::SamplerName))
                .help("use letters, digits and `_`, and start with a letter: `Scene` is `SceneSampler` in the shader");
    });
}

} // namespace

Rule invalidSamplerName() {
    return {.code = "G008",
            .name = "invalid-sampler-name",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A sampler name is not valid.",
            .inGame = notLoaded,
            .explanation = "The name becomes part of a GLSL name, so it is made of letters, digits and `_`, and does "
                           "not start with a digit.",
            .example = onePass({graphFile, R"("sampler_name": "In")", R"("sampler_name": "Scene Color")"}),
            .check = checkInvalidSamplerName};
}

} // namespace vpfx::rules
