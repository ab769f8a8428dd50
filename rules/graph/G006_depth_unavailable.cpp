#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkDepthUnavailable(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    eachInput(facts, [&](const Pass&, const Input& input) {
        if (!input.asksForDepth || !input.resolves() || !input.target)
            return;
        const std::string& name = input.target.text;
        const Place place = pack.jsonOf(input).node->find("use_depth_buffer")->place();
        const LoadOrder when = pack.jsonOf(input).meaning.then(loader::DepthAvailable);
        const BuiltinImage* builtin = pack.profile.builtinTarget(name);
        if (builtin && (isDepth(builtin->kind) || name == mainTarget)) {
            if (const std::string_view capability = capabilityRead(input); runtimeLacks(facts, capability))
                out.add(place, "this input needs `{}`, which the game's runtime lacks", capability)
                    .stopsLoader(when)
                    .cause(lackCause(capability))
                    .help("remove the input");
            return;
        }
        const Target* target = pack.graph.target(name);
        const Node* declared = target ? pack.jsonOf(*target).node : nullptr;
        if (!declared || !declared->is(Type::Object) || target->hasDepth ||
            declared->find("use_depth") != declared->find("use_depth", Type::Boolean))
            return;
        Finding& finding = out.add(place, "{} has no depth buffer", quote(name))
                               .stopsLoader(when)
                               .related(target->id.place, "declared without `use_depth`");
        adviseOnMisspeltKey(finding, {Shape::Target, declared, when}, "use_depth");
        finding.help(
            "remove `use_depth_buffer` to read its colour, or read `vulkanpostfx:scene_depth` for the camera's depth");
    });
}

} // namespace

Rule depthUnavailable() {
    return {.code = "G006",
            .name = "depth-unavailable",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An input asks for depth that is not there.",
            .inGame = notLoaded,
            .explanation = "`use_depth_buffer` needs a target that is declared with `use_depth`, or a built-in whose "
                           "depth the runtime can give. For the camera's depth, read `vulkanpostfx:scene_depth`.",
            .example =
                twoPass({graphFile, R"("target": "demo:half")", R"("target": "demo:half", "use_depth_buffer": true)"}),
            .check = checkDepthUnavailable};
}

} // namespace vpfx::rules
