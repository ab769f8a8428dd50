#include "core/edit/input_sources.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/formats/vpfx/host_names.hpp"
#include "rules/port/foreign_names.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"
#include "rules/support/spelling.hpp"

namespace vpfx::rules {

namespace {

/// Of the inputs that no sampler takes, the one that this sampler was likely meant for.
const Input* likelyInput(const Link& link, const std::string& sampler) {
    const std::vector<const Input*> spare = link.spareInputs();
    NearMiss search(sampler);
    for (const Input* input : spare) {
        if (input->name.text == sampler)
            return input;
        search.offer(input->samplerName());
    }
    const auto* near = findIf(spare, [&](const Input* input) { return input->samplerName() == search.best(); });
    if (near)
        return *near;
    return spare.size() == 1 ? spare.front() : nullptr;
}

void adviseOnSampler(Finding& finding, const Shader& shader, const std::string& sampler, const Input& input) {
    const std::string given = input.samplerName();
    finding.related(input.name.place, "this input is called " + quote(given) + " in the shader")
        .replaces(Code::S105, &input);
    const Safety safety =
        input.name.text == sampler || equalIgnoringCase(given, sampler) ? Safety::Safe : Safety::Unsafe;
    if (sampler.size() > samplerSuffix.size() && sampler.ends_with(samplerSuffix)) {
        const std::string_view orRename = shader.isGames() ? "" : ", or rename the sampler";
        const std::string stem = sampler.substr(0, sampler.size() - samplerSuffix.size());
        finding
            .help("write `\"sampler_name\": \"{}\"` in the graph{}", stem,
                  input.name.text == sampler ? "; the game adds `Sampler` by itself" : orRename)
            .fix("name the input " + quote(stem), {setString(input.name.place, stem)}, safety);
    } else {
        finding.help("rename it to {}; the game adds `Sampler` to an input's name", quote(given))
            .fix("rename the sampler to " + quote(given),
                 freshName(shader, given) == given ? renamed(shader, shader.unit->global(sampler), given)
                                                   : std::vector<Edit>(),
                 safety);
    }
}

/// A sampler whose name lacks `Sampler` is renamed too.
void offerInputs(Finding& finding, const Pack& pack, const Pass& pass, const Shader& shader, const Resource& sampler) {
    std::string input = inputNameOf(sampler.name);
    std::vector<Edit> renaming;
    if (input.empty()) {
        input = sampler.name;
        const std::string fitting = input + std::string(samplerSuffix);
        renaming = renamed(shader, shader.unit->global(sampler.name), fitting);
        const auto isTaken = [&](const Input& other) { return other.name.text == input; };
        if (renaming.empty() || hostName(sampler.name) || freshName(shader, fitting) != fitting ||
            anyOf(pass.inputs, isTaken))
            return;
    }
    for (const InputSource& source : likelySources(pack, pass, input)) {
        std::vector<Edit> edits = pack.format().editor().addInput(pack, pass, input, source);
        edits.insert(edits.end(), renaming.begin(), renaming.end());
        const std::string title = fmt::format("add the input {}, which reads {}", quote(input), quote(source.name));
        sampler.used ? finding.orFix(title, std::move(edits)) : finding.alsoOffer(title, std::move(edits));
    }
}

void checkSamplerWithoutInput(const Facts& facts, Sink& out) {
    std::size_t guessesLeft = facts.config.limits.guesses;
    eachBinding(facts, [&](const Link& link, const Binding& binding) {
        const auto& [stage, resource, source, named] = binding;
        if (!link.soundInputs || resource->kind != Resource::Sampler || named || source == Binding::Idle)
            return;
        const Pass& pass = *link.pass;
        const Shader& shader = *stage;
        const Resource& sampler = *resource;
        Finding& finding = out.add(shader.declarationOf(sampler.name), "{} has no input for the sampler {}",
                                   pass.title(), quote(sampler.name));
        finding.about(&sampler).foldAtPlace();
        if (facts.pack.profile.isCompiledByDriver)
            finding.severity(Severity::Warning);
        if (hostName(sampler.name) && sampler.used)
            adviseOnStray(finding, facts, out, shader, sampler.name);
        const bool mayGuess = guessesLeft > 0 && guessesLeft-- > 0;
        if (const Input* input = mayGuess ? likelyInput(link, sampler.name) : nullptr)
            adviseOnSampler(finding, shader, sampler.name, *input);
        else
            finding.related(pass.inputsPlace, "the pass's inputs");
        if (mayGuess && !(finding.details.fix && finding.details.fix->safe))
            offerInputs(finding, facts.pack, pass, shader, sampler);
        if (!sampler.used)
            finding.help("the shader never reads it: delete the declaration, or give the pass an input for it");
        if (sampler.name.ends_with(samplerSuffix))
            finding.help("add an input with `\"sampler_name\": \"{}\"` to the pass",
                         sampler.name.substr(0, sampler.name.size() - samplerSuffix.size()));
        finding.help(
            "give the pass an input, and call the sampler by that input's `sampler_name` with `Sampler` added");
    });
}

} // namespace

Rule samplerWithoutInput() {
    return {.code = "S104",
            .name = "sampler-without-input",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "A shader declares a sampler that its pass does not supply.",
            .inGame = notCompiled,
            .explanation =
                "An input with `\"sampler_name\": \"In\"` is `uniform sampler2D InSampler` in the shader: the game "
                "adds `Sampler`. Every declared sampler needs an input, even one that the shader never uses. OpenGL to "
                "Minecraft 26.2 runs the pass all the same, so there it is a warning.",
            .example = onePass({graphFile, R"("sampler_name": "In")", R"("sampler_name": "InSampler")"}),
            .check = checkSamplerWithoutInput,
            .mishap = Mishap::NotSupplied};
}

} // namespace vpfx::rules
