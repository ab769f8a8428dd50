#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkDuplicateSamplerName(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.pack.passes) {
        std::map<std::string_view, const Node*> names;
        for (const Input& input : pass.inputs) {
            if (!input.sampler)
                continue;
            if (const auto [first, fresh] = names.emplace(input.sampler->text, input.sampler); !fresh)
                out.add(input.sampler->place(), "{} has two inputs named {}", pass.title(), quote(input.sampler->text))
                    .stopsLoader(input.meaning.then(LoadOrder::SamplerUnique))
                    .related(first->second->place(), "the first")
                    .help("give each input a name of its own");
        }
    }
}

} // namespace

Rule duplicateSamplerName() {
    return {.code = "G009",
            .name = "duplicate-sampler-name",
            .severity = Severity::Error,
            .summary = "Two inputs of a pass have one sampler name.",
            .inGame = notLoaded,
            .explanation =
                "The shader tells a pass's inputs apart by their sampler names. Different passes may reuse a name.",
            .example = twoPass({graphFile, R"("sampler_name": "Grain")", R"("sampler_name": "Half")"}),
            .check = checkDuplicateSamplerName};
}

} // namespace vpfx::rules
