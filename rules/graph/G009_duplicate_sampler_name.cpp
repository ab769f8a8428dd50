#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkDuplicateSamplerName(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes) {
        std::map<std::string_view, Place> names;
        for (const Input& input : pass.inputs) {
            if (!input.name)
                continue;
            if (const auto [first, fresh] = names.emplace(input.name.text, input.name.place); !fresh)
                out.add(input.name.place, "{} has two inputs named {}", pass.title(), quote(input.name.text))
                    .stopsLoader(vpfxOf(facts).jsonOf(input).meaning.then(loader::SamplerUnique))
                    .related(first->second, "the first")
                    .help("give each input a name of its own");
        }
    }
}

} // namespace

Rule duplicateSamplerName() {
    return {.code = "G009",
            .name = "duplicate-sampler-name",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Two inputs of a pass have one sampler name.",
            .inGame = notLoaded,
            .explanation =
                "The shader tells a pass's inputs apart by their sampler names. Different passes may reuse a name.",
            .example = twoPass({graphFile, R"("sampler_name": "Grain")", R"("sampler_name": "Half")"}),
            .check = checkDuplicateSamplerName};
}

} // namespace vpfx::rules
