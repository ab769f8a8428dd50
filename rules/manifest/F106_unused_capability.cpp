#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedCapability(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    bool certain = pack.capabilities && pack.usage.targetsCertain;
    eachInput(facts, [&](const Pass&, const Input& input) {
        certain &= !pack.jsonOf(input).node->find("use_depth_buffer") ||
                   pack.jsonOf(input).node->find("use_depth_buffer", Type::Boolean);
    });
    for (const std::string_view capability : {"scene_depth", "shadow_depth"})
        if (certain && pack.capabilities->isTrue(capability) && !pack.usage.capabilities.contains(capability) &&
            !runtimeLacks(facts, capability))
            out.add(pack.capabilities->find(capability)->place(), "no pass reads `{}`", capability)
                .help("set it to false");
}

} // namespace

Rule unusedCapability() {
    return {.code = "F106",
            .name = "unused-capability",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "`scene_depth` or `shadow_depth` is declared but not used.",
            .inGame = "the pack is refused wherever that is not available",
            .explanation =
                "Asking for a depth buffer that no pass reads keeps the pack from running in places where it could.",
            .example = onePass({manifestFile, R"("scene_depth": false)", R"("scene_depth": true)"}),
            .check = checkUnusedCapability};
}

} // namespace vpfx::rules
