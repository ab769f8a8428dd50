#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkDepthBreaksOnFallback(const Facts& facts, Sink& out) {
    const std::optional<Place> forced = whatForcesFallback(facts);
    eachInput(facts, [&](const Pass&, const Input& input) {
        const BuiltinTarget* builtin = input.resolves() ? facts.pack.profile.builtin(input.target.meant) : nullptr;
        const Node* flag = input.node->find("use_depth_buffer");
        if (!builtin || !builtin->isDepth() || (builtin->onFallback && input.depthFlag) ||
            (flag && !flag->is(Type::Boolean)))
            return;
        const std::string id = fmt::format("{}:{}", modNamespace, builtin->capability);
        std::vector<Edit> edits;
        if (!builtin->onFallback)
            edits.push_back(setString(*input.target.node, id));
        if (!input.depthFlag)
            edits.push_back(flag ? Edit{flag->place(), "true"}
                                 : addMember(*input.node, fieldsOf(Shape::Input), "use_depth_buffer", "true"));
        Finding& finding = out.add(input.target.node->place(), "the fallback back end does not supply {}{}",
                                   quote(builtin->id), builtin->onFallback ? " without `use_depth_buffer`" : "");
        finding.cause("fallback depth " + std::string(builtin->id))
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
