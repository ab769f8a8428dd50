#include "core/edit/input_sources.hpp"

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
        if (const Reference& output = pack.graph.passes[at].output; output && pack.customTarget(output.text))
            written.push_back({output.text});
    return written;
}

bool isReadByAnyPass(const Pack& pack, const InputSource& source) {
    return anyOf(pack.graph.passes, [&](const Pass& pass) {
        return anyOf(pass.inputs, [&](const Input& input) { return input.target && input.target.text == source.name; });
    });
}

} // namespace

std::optional<InputSource> sourceNamedBy(const Pack& pack, std::string_view input, std::size_t passesBefore) {
    const std::string letters = lettersOf(input);
    for (const Texture& texture : pack.graph.textures())
        if (lettersOf(texture.name.text) == letters)
            return InputSource{texture.name.text, true};
    for (const InputSource& target : targetsWrittenBy(pack, passesBefore))
        if (lettersOf(target.name) == letters)
            return target;
    if (const std::string name = pack.profile.nameOf(ImageKind::ShadowDepth);
        contains(letters, "shadow") && !name.empty())
        return InputSource{name, false, true};
    if (contains(letters, "depth"))
        return InputSource{pack.profile.nameOf(ImageKind::SceneDepth), false, true};
    if (const std::string name = pack.profile.nameOf(ImageKind::LightVolume);
        contains(letters, "lightvolume") && !name.empty())
        return InputSource{name, true};
    return std::nullopt;
}

std::vector<InputSource> likelySources(const Pack& pack, const Pass& pass, std::string_view input) {
    constexpr std::size_t most = 4;
    std::vector<InputSource> sources;
    const auto offer = [&](const InputSource& source) {
        const bool isOwnOutput = pass.output && pass.output.text == source.name;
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
    offer({pack.profile.nameOf(ImageKind::SceneColor)});
    std::ranges::for_each(earlier, offer);
    return sources;
}

} // namespace vpfx
