#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkDepthUnavailable(const Facts& facts, Sink& out) {
    const Pack& pack = facts.pack;
    eachInput(facts, [&](const Pass&, const Input& input) {
        if (!input.depthFlag || !input.resolves() || !input.target)
            return;
        const std::string& name = input.target.name();
        const Place place = input.node->find("use_depth_buffer")->place();
        const LoadOrder when = input.meaning.then(LoadOrder::DepthAvailable);
        const BuiltinTarget* builtin = pack.profile.builtin(name);
        if (builtin && (builtin->isDepth() || name == mainTarget)) {
            if (const std::string_view capability = capabilityRead(pack, input); facts.runtimeLacks(capability))
                out.add(place, "this input needs `{}`, which the game's runtime lacks", capability)
                    .stopsLoader(when)
                    .cause(lackCause(capability))
                    .help("remove the input");
            return;
        }
        const Target* target = pack.target(name);
        if (!target || !target->node->is(Type::Object) || target->node->isTrue("use_depth") ||
            target->node->find("use_depth") != target->node->find("use_depth", Type::Boolean))
            return;
        Finding& finding = out.add(place, "{} has no depth buffer", quote(name))
                               .stopsLoader(when)
                               .related(target->node->keyPlace(), "declared without `use_depth`");
        adviseOnMisspeltKey(finding, {Shape::Target, target->node, when}, "use_depth");
        finding.help(
            "remove `use_depth_buffer` to read its colour, or read `vulkanpostfx:scene_depth` for the camera's depth");
    });
}

} // namespace

Rule depthUnavailable() {
    return {.code = "G006",
            .name = "depth-unavailable",
            .severity = Severity::Error,
            .summary = "An input asks for depth that is not there.",
            .inGame = notLoaded,
            .explanation = "`use_depth_buffer` needs a target that is declared with `use_depth`, or a built-in whose "
                           "depth the runtime can give. For the camera's depth, read `vulkanpostfx:scene_depth`.",
            .example =
                twoPass({graphFile, R"("target": "demo:half")", R"("target": "demo:half", "use_depth_buffer": true)"}),
            .check = checkDepthUnavailable};
}

} // namespace vpfx::rules
