#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkMissingShadowMapping(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    if (!pack.capabilities || !pack.capabilities->isTrue("shadow_depth"))
        return;
    std::vector<Edit> edits = addShadowMapping(*pack.manifest);
    if (edits.empty())
        return;
    const Node* mappings = pack.manifest->find("targets");
    Finding& finding = out.add((mappings ? mappings : pack.manifest)->place(),
                               "`shadow_depth` is on, so `targets` must name the shadow map");
    finding.stopsLoader(pack.manifestOrder("targets").then(loader::afterFields))
        .related(pack.capabilities->find("shadow_depth")->place(), "turned on here");
    adviseOnMisspeltKey(finding, pack.objects.front(), "targets");
    finding.help(R"(write `"targets": {{"shadow_depth": "{}"}}` in pack.json)", shadowDepthTarget)
        .fix("add the `shadow_depth` mapping", std::move(edits));
}

} // namespace

Rule missingShadowMapping() {
    return {
        .code = "F007",
        .name = "missing-shadow-mapping",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Always,
        .summary = "`shadow_depth` is on, but `targets` does not map it.",
        .inGame = notLoaded,
        .explanation = "A pack that turns on the `shadow_depth` capability must also name the shadow map in the "
                       "`targets` of `pack.json`.",
        .example = onePass(
            {manifestFile, R"("targets": {"shadow_depth": "vulkanpostfx:shadow_depth"},)", R"("targets": {},)"},
            {{manifestFile, R"("capabilities")",
              "\"targets\": {\"shadow_depth\": \"vulkanpostfx:shadow_depth\"},\n  \"capabilities\""},
             {manifestFile, R"("shadow_depth": false)", R"("shadow_depth": true)"},
             {graphFile, R"("minecraft:scene_color")", R"("vulkanpostfx:shadow_depth", "use_depth_buffer": true)"}}),
        .check = checkMissingShadowMapping};
}

} // namespace vpfx::rules
