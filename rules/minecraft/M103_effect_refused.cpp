#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void checkEffectRefused(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    if (!pack.graphFile || !pack.reading.hasPasses)
        return;
    checkStrictJson(*pack.graphFile, pack.effectJson, out);
    for (const minecraft::JsonFault& fault : pack.schema.faults)
        report(out, fault).cause(fault.message);
}

} // namespace

Rule effectRefused() {
    return {.code = "M103",
            .name = "effect-refused",
            .severity = Severity::Error,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Sometimes,
            .summary = "An effect's JSON is refused, or has an older game's schema.",
            .inGame = effectFails,
            .explanation =
                "The game reads strict JSON, with no comments or spare commas, and converts no type into another. Any "
                "one fault refuses the whole file. Effects for 1.21.5 and older, with `program` or a list of "
                "`uniforms`, are not checked further.",
            .example = resourcePack({effectFile, R"("value": 1.0)", R"("value": "1.0")"}),
            .check = checkEffectRefused,
            .mishap = Mishap::EffectRefused};
}

} // namespace vpfx::rules
