#include "rules/support/common.hpp"
#include "rules/support/fallback.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkDepthBreaksOnFallback(const Facts& facts, Sink& out) {
    const std::optional<Place> forced = whatForcesFallback(facts);
    eachInput(facts, [&](const Pass&, const Input& input) {
        const BuiltinImage* builtin = input.resolves() ? facts.pack.profile.builtinTarget(input.target.meant) : nullptr;
        const Node* flag = vpfxOf(facts).jsonOf(input).node->find("use_depth_buffer");
        const bool onFallback = builtin && !has(vpfxOf(facts).mod.notOnFallback, builtin->name);
        if (!builtin || !isDepth(builtin->kind) || (onFallback && input.asksForDepth) ||
            (flag && !flag->is(Type::Boolean)))
            return;
        const std::string id = fmt::format("{}:{}", modNamespace, capabilityFor(builtin->kind));
        std::vector<Edit> edits;
        if (!onFallback)
            edits.push_back(setString(input.target.place, id));
        if (!input.asksForDepth)
            edits.push_back(flag ? Edit{flag->place(), "true"}
                                 : addMember(*vpfxOf(facts).jsonOf(input).node, fieldsOf(Shape::Input),
                                             "use_depth_buffer", "true"));
        Finding& finding = out.add(input.target.place, "the fallback back end does not supply {}{}",
                                   quote(builtin->name), onFallback ? " without `use_depth_buffer`" : "");
        finding.cause("fallback depth " + std::string(builtin->name))
            .help(R"(write `"target": "{}", "use_depth_buffer": true`, which works on both)", id)
            .fix("read depth in the way that both back ends supply", std::move(edits));
        if (forced)
            finding.severity(Severity::Error)
                .related(*forced, "this forces the pack onto the fallback")
                .inGame("the pack is forced onto the fallback, where this pass gets no depth");
    });
}

} // namespace

Rule depthBreaksOnFallback() {
    return {.code = "G112",
            .name = "depth-breaks-on-fallback",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Always,
            .summary = "A depth input would break on the fallback back end.",
            .inGame = "it works, unless the pack ever has to use the fallback back end",
            .explanation =
                "The fallback supplies depth only under the `vulkanpostfx:` names, and only with `use_depth_buffer`. "
                "This is an error when something else forces the pack onto the fallback.",
            .example = onePass(
                {graphFile, R"("vulkanpostfx:scene_depth", "use_depth_buffer": true)", R"("minecraft:scene_depth")"},
                {{manifestFile, R"("scene_depth": false)", R"("scene_depth": true)"},
                 {graphFile, R"("minecraft:scene_color")", R"("vulkanpostfx:scene_depth", "use_depth_buffer": true)"}}),
            .check = checkDepthBreaksOnFallback,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
