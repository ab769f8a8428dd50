#include "core/edit/wiring.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

/// `BloomDown`, `bloom_down` and `demo:post/bloom_down` are alike.
std::string lettersOf(std::string_view name) {
    std::string letters = lower(name.substr(name.find_last_of(":/") + 1));
    std::erase_if(letters, [](char c) { return !isLower(c) && !isDigit(c); });
    return letters;
}

/// The latest first.
std::vector<InputSource> targetsWrittenBy(const Pack& pack, std::size_t passes) {
    std::vector<InputSource> written;
    for (std::size_t at = passes; at-- > 0;)
        if (const Reference& output = pack.passes[at].output; output && pack.customTarget(output.name()))
            written.push_back({output.name()});
    return written;
}

bool isReadByAnyPass(const Pack& pack, const InputSource& source) {
    return anyOf(pack.passes, [&](const Pass& pass) {
        return anyOf(pass.inputs,
                     [&](const Input& input) { return input.target && input.target.name() == source.name; });
    });
}

std::vector<Edit> withCapability(const Pack& pack, const std::string& capability, Edit edit) {
    std::vector<Edit> edits = needCapabilities(pack, {capability});
    edits.push_back(std::move(edit));
    return edits;
}

} // namespace

std::string inputNameOf(std::string_view sampler) {
    return sampler.ends_with(samplerSuffix) ? std::string(sampler.substr(0, sampler.size() - samplerSuffix.size()))
                                            : "";
}

std::optional<InputSource> sourceNamedBy(const Pack& pack, std::string_view input, std::size_t passesBefore) {
    const std::string letters = lettersOf(input);
    for (const Texture& texture : pack.textures)
        if (lettersOf(texture.name()) == letters)
            return InputSource{texture.name(), true};
    for (const InputSource& target : targetsWrittenBy(pack, passesBefore))
        if (lettersOf(target.name) == letters)
            return target;
    if (contains(letters, "shadow"))
        return InputSource{std::string(shadowDepthTarget)};
    if (contains(letters, "depth"))
        return InputSource{std::string(sceneDepthTarget)};
    if (contains(letters, "lightvolume"))
        return InputSource{std::string(lightVolumeTexture), true};
    return std::nullopt;
}

std::vector<InputSource> likelySources(const Pack& pack, const Pass& pass, std::string_view input) {
    constexpr std::size_t most = 4;
    std::vector<InputSource> sources;
    const auto offer = [&](const InputSource& source) {
        const bool isOwnOutput = pass.output && pass.output.name() == source.name;
        if (sources.size() < most && !isOwnOutput && !has(sources, source))
            sources.push_back(source);
    };
    if (const std::optional<InputSource> named = sourceNamedBy(pack, input, pass.index))
        offer(*named);
    if (!sources.empty())
        return sources;
    const std::vector<InputSource> earlier = targetsWrittenBy(pack, pass.index);
    if (!earlier.empty() && !isReadByAnyPass(pack, earlier.front()) && !contains(lettersOf(input), "scene"))
        offer(earlier.front());
    offer({std::string(sceneColorTarget)});
    std::ranges::for_each(earlier, offer);
    return sources;
}

std::string inputText(const Pack& pack, std::string_view input, const InputSource& source) {
    return fmt::format(R"({{"sampler_name": {}, "{}": {}{}}})", jsonString(input),
                       source.isTexture ? "texture" : "target", jsonString(source.name),
                       capabilityFor(pack, source).ends_with("_depth") ? R"(, "use_depth_buffer": true)" : "");
}

std::string capabilityFor(const Pack& pack, const InputSource& source) {
    if (source.isTexture)
        return "";
    const BuiltinTarget* builtin = pack.profile.builtin(source.name);
    return std::string(builtin ? builtin->capability : "custom_targets");
}

std::vector<Edit> addInput(const Pack& pack, const Pass& pass, std::string_view input, const InputSource& source) {
    if (!pass.inputList)
        return {};
    return withCapability(pack, capabilityFor(pack, source),
                          addElements(*pass.inputList, {inputText(pack, input, source)}));
}

std::vector<Edit> declareTarget(const Pack& pack, std::string_view id) {
    if (!pack.targetList || !isTargetId(id) || pack.profile.builtin(id))
        return {};
    return withCapability(pack, "custom_targets", addMember(*pack.targetList, {}, id, "{}"));
}

std::vector<Edit> declareTexture(const Pack& pack, std::string_view name, std::string_view path) {
    const std::string texture = fmt::format(R"({{"path": {}}})", jsonString(path));
    const json::Node* list = pack.manifest ? pack.manifest->find("textures") : nullptr;
    if (!pack.manifest || (list && !list->is(json::Type::Object)))
        return {};
    if (list)
        return {addMember(*list, {}, name, texture)};
    return {addMember(*pack.manifest, fieldsOf(Shape::Manifest), "textures",
                      fmt::format(R"({{"{}": {}}})", name, texture))};
}

} // namespace vpfx
