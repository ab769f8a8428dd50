#include "rules/support/resource_pack.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

/// Nothing if a mistake leaves that in doubt.
std::optional<std::set<const Target*>> usedTargetsOf(const Facts& facts) {
    std::set<const Target*> used;
    if (!isResourcePack(facts)) {
        const Usage& usage = vpfxOf(facts).usage;
        for (const Target& target : facts.graph.targets())
            if (!isTargetId(target.id.text) || usage.targets.contains(target.id.text))
                used.insert(&target);
        return usage.targetsCertain ? std::optional(used) : std::nullopt;
    }
    bool isCertain = resourcePackOf(facts).schema.faults.empty();
    for (const Pass& pass : facts.graph.passes) {
        used.insert(facts.graph.targetMeantBy(pass.output));
        for (const Input& input : pass.inputs)
            used.insert(facts.graph.targetMeantBy(input.target));
        isCertain = isCertain && pass.output.known && allOf(pass.inputs, std::mem_fn(&Input::resolves));
    }
    return isCertain ? std::optional(used) : std::nullopt;
}

void checkUnusedTarget(const Facts& facts, Sink& out) {
    const std::optional<std::set<const Target*>> used = usedTargetsOf(facts);
    for (const Target& target : facts.graph.targets())
        if (used && !used->contains(&target))
            out.add(target.id.place, "nothing uses the target {}", quote(target.id.text))
                .help("remove it, or make it a pass's output");
}

} // namespace

Rule unusedTarget() {
    return {.code = "G106",
            .name = "unused-target",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "Nothing uses this target.",
            .inGame = "it takes video memory for nothing",
            .explanation = "No pass writes it or reads it.",
            .example = twoPass(
                {graphFile, R"("demo:half": {"scale": 0.5})", R"("demo:half": {"scale": 0.5}, "demo:spare": {})"}),
            .check = checkUnusedTarget};
}

} // namespace vpfx::rules
