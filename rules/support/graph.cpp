#include "rules/support/graph.hpp"

#include "core/edit/input_sources.hpp"
#include "core/formats/vpfx/wiring.hpp"

namespace vpfx::rules {

Finding* reportInputSource(const Facts& facts, const Input& input, Sink& out) {
    const PartJson& written = vpfxOf(facts).jsonOf(input);
    const auto mistyped = [&](std::string_view key) {
        return written.node->find(key) && !written.node->find(key, Type::String);
    };
    if (!written.node->is(Type::Object) || bool(input.target) != bool(input.texture) || mistyped("target") ||
        mistyped("texture"))
        return nullptr;
    if (input.target)
        return &out.add(input.place, "this input has both a `target` and a `texture`")
                    .help("keep one, or make them two inputs");
    Finding& finding = out.add(input.place, "this input has neither a `target` nor a `texture`");
    for (const std::string_view key : {"target", "texture"})
        adviseOnMisspeltKey(finding, written, key);
    return &finding.help(R"(say what it reads, such as `"target": "minecraft:scene_color"`)");
}

Finding* reportDepthOfTexture(const Facts& facts, const Input& input, Sink& out) {
    if (!input.texture || input.target || !input.asksForDepth)
        return nullptr;
    return &out.add(vpfxOf(facts).jsonOf(input).node->find("use_depth_buffer")->place(),
                    "the texture {} has no depth buffer to read", quote(input.texture.text))
                .help("remove `use_depth_buffer` from this input");
}

bool isUndeclared(const VpfxPack& pack, const Reference& target) {
    return target && !target.known && (pack.targetList || pack.profile.builtinTarget(target.meant));
}

bool meansInvalidId(const Reference& target) {
    return !target.meant.empty() && !isTargetId(target.meant);
}

void offerToDeclare(Finding& finding, const VpfxPack& pack, const Reference& target) {
    if (!target.text.starts_with("minecraft:") && !equalIgnoringCase(target.text, target.meant) &&
        !meansInvalidId(target))
        finding.orFix("declare the target " + quote(target.text), declareTarget(pack, target.text));
}

std::string targetCause(const Reference& target) {
    return "target " + (meansInvalidId(target) ? target.meant : target.text);
}

} // namespace vpfx::rules
