#include "rules/support/graph.hpp"

#include "core/edit/wiring.hpp"

namespace vpfx::rules {

Finding* reportInputSource(const Input& input, Sink& out) {
    const auto mistyped = [&](std::string_view key) {
        return input.node->find(key) && !input.node->find(key, Type::String);
    };
    if (!input.node->is(Type::Object) || bool(input.target) != bool(input.texture) || mistyped("target") ||
        mistyped("texture"))
        return nullptr;
    if (input.target)
        return &out.add(input.node->place(), "this input has both a `target` and a `texture`")
                    .help("keep one, or make them two inputs");
    Finding& finding = out.add(input.node->place(), "this input has neither a `target` nor a `texture`");
    for (const std::string_view key : {"target", "texture"})
        adviseOnMisspeltKey(finding, {Shape::Input, input.node, input.shape}, key);
    return &finding.help(R"(say what it reads, such as `"target": "minecraft:scene_color"`)");
}

Finding* reportDepthOfTexture(const Input& input, Sink& out) {
    if (!input.texture || input.target || !input.depthFlag)
        return nullptr;
    return &out.add(input.node->find("use_depth_buffer")->place(), "the texture {} has no depth buffer to read",
                    quote(input.texture.name()))
                .help("remove `use_depth_buffer` from this input");
}

bool isUndeclared(const Pack& pack, const Reference& target) {
    return target && !target.known && (pack.targetList || pack.profile.builtin(target.meant));
}

bool meansInvalidId(const Reference& target) {
    return !target.meant.empty() && !isTargetId(target.meant);
}

void offerToDeclare(Finding& finding, const Pack& pack, const Reference& target) {
    if (!target.name().starts_with("minecraft:") && !equalIgnoringCase(target.name(), target.meant) &&
        !meansInvalidId(target))
        finding.orFix("declare the target " + quote(target.name()), declareTarget(pack, target.name()));
}

std::string targetCause(const Reference& target) {
    return "target " + (meansInvalidId(target) ? target.meant : target.name());
}

std::string_view fallbackWord(const Pack& pack, const Input& input) {
    if (!input.resolves() || !input.target || !pack.customTarget(input.target.name()))
        return {};
    const auto* word = findIf(pack.profile.fallbackTargetWords,
                              [&](std::string_view one) { return contains(input.target.name(), one); });
    return word ? *word : "";
}

bool hasUpperCaseName(const Pass& pass) {
    return pass.identity() && anyOf(pass.identity()->text, isUpper);
}

std::optional<Place> whatForcesFallback(const Facts& facts) {
    for (const Pass& pass : facts.pack.passes) {
        if (hasUpperCaseName(pass))
            return pass.place();
        for (const Input& input : pass.inputs)
            if (!fallbackWord(facts.pack, input).empty())
                return input.target.node->place();
        for (const Binding& binding : facts.links()[pass.index].bindings)
            if (binding.source == Binding::FromFallback)
                return binding.shader->declarationOf(binding.resource->name).place;
    }
    return std::nullopt;
}

std::string fallbackHazards(const Facts& facts) {
    for (const Pass& pass : facts.pack.passes)
        for (const Input& input : pass.inputs)
            if (input.target.meant == sceneColorTarget && !input.depthFlag && pass.output.meant == mainTarget)
                return fmt::format(". On the fallback, {} would read and write one image, with undefined results",
                                   pass.title());
    for (const Texture& texture : facts.pack.textures)
        if (texture.option("wrap") == "repeat")
            return fmt::format(". On the fallback, the texture {} would not repeat", quote(texture.name()));
    return {};
}

} // namespace vpfx::rules
