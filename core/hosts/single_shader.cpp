#include "core/hosts/credits.hpp"
#include "core/hosts/foreign_formats.hpp"
#include "core/hosts/noise.hpp"
#include "core/hosts/readers.hpp"
#include "core/hosts/signs.hpp"
#include "core/port/conditions.hpp"
#include "core/port/plain_words.hpp"
#include "core/port/words.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

ShaderText standaloneShader(Collection& files, const std::string& path, Stage stage) {
    const std::string text = files.bundled(path, "");
    return {shaderNameFor(path, stage),
            settle(text, hasWord(text, "mainImage") ? macrosOfShadertoy() : macrosOfOpenGl(text), files.limits)};
}

} // namespace

Effect readSingleShader(Collection& files, const std::string& path, const VpfxProfile& profile) {
    Effect effect;
    EffectPass pass{.name = stemOf(path),
                    .fragment = standaloneShader(files, path, Stage::Fragment),
                    .discarded = Discarded::AsInVpfx};
    const ForeignShader shader(withoutHostLists(inPlainWords(pass.fragment.bundled, files.limits)), {}, profile,
                               files.limits);
    // Only a shader's declarations tell what another program gave it, so no uniform is taken to be left at 0.
    pass.host = signsOf(shader, profile).host == Host::Shadertoy ? Host::Shadertoy : Host::None;
    if (const std::optional<std::string> vertex =
            shader.startsAt("mainImage") ? std::nullopt : vertexShaderBeside(files, path))
        pass.vertex = standaloneShader(files, *vertex, Stage::Vertex);
    effect.values = valuesOfAnyHost(profile);
    addCreditsIn(pass.fragment.bundled, effect.credits);

    constexpr std::uint32_t noiseSize = 256;
    for (const auto& [name, capability] : capabilitiesOf(samplersOf(shader))) {
        Picture picture;
        if (capability.ends_with("_depth")) {
            picture = Picture::depth(capability == "scene_depth" ? sceneDepthTarget : shadowDepthTarget);
        } else if (capability.empty() && shader.useOf(name) != Liveness::None) {
            picture =
                addNoise(effect, name, noiseSize,
                         fmt::format("the file does not say what {} shows, so noise stands in. Put your own picture "
                                     "in place of its PNG in textures/",
                                     quote(name)));
            picture.sampling.isFlipped = true;
        }
        picture.sampling.mipmaps = picture.isOpenGlDepth ? Mipmaps::None : Mipmaps::WhenAskedFor;
        pass.pictures[name] = std::move(picture);
    }
    effect.passes.push_back(std::move(pass));
    return effect;
}

} // namespace vpfx::port
