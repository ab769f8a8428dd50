#include "core/profile/shaderc.hpp"
#include "core/tuning/switched_off.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

/// The block of sizes has the output's, and then each input's.
bool readsSizeOf(const Link& link, const Input& input) {
    const std::size_t offset = bytesOfASize * static_cast<std::size_t>(&input - link.pass->inputs.data() + 1);
    const auto coversIt = [&](const MemberRead& read) {
        return read.offset <= offset && offset < read.offset + read.size;
    };
    return anyOf(link.bindings, [&](const Binding& one) {
        return one.source == Binding::Sizes && anyOf(one.resource->reads, coversIt);
    });
}

void checkUnreadInput(const Facts& facts, Sink& out) {
    for (const Link& link : facts.links()) {
        if (!link.soundInputs || !link.vertex || !link.fragment || link.pass->isImplied)
            continue;
        const Pass& pass = *link.pass;
        const bool samples =
            anyOf(link.bindings, [](const Binding& one) { return one.resource->kind == Resource::Sampler; });
        std::set<const Input*> read;
        for (const Binding& binding : link.bindings)
            read.insert(binding.resource->used ? binding.input : nullptr);
        for (const Input& input : pass.inputs) {
            const std::string name = input.samplerName();
            const bool placeholder =
                pass.inputs.size() == 1 && (link.coverage == Coverage::Nothing ||
                                            (!samples && facts.pack.profile.builtinTarget(input.target.meant)));
            if (!input.resolves() || placeholder || read.contains(&input) || readsSizeOf(link, input) ||
                settingMayRead(facts.tuning, *link.vertex, name) || settingMayRead(facts.tuning, *link.fragment, name))
                continue;
            out.add(input.name.place, "the shaders of {} never read {}", pass.title(), quote(name))
                .about(&input)
                .related(link.fragment->declarationOf(name).place, "the fragment shader")
                .help("sample it in the shader, or remove the input and its sampler");
        }
    }
}

} // namespace

Rule unreadInput() {
    return {.code = "S105",
            .name = "unread-input",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "Neither stage of a pass reads this input.",
            .inGame = "the input is bound for nothing",
            .explanation =
                "The shader has no sampler for it, or never samples it. A VPFX pass must have one input, so a "
                "lone built-in one is not reported when the shader declares no sampler, nor is a keeping "
                "pass's. Nor is one that another value of a setting may read.",
            .example = twoPass(
                {finishFile, "float grain = texture(GrainSampler, gl_FragCoord.xy / 4.0).r;", "float grain = 0.5;"}),
            .check = checkUnreadInput};
}

} // namespace vpfx::rules
