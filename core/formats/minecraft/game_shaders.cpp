#include "core/formats/minecraft/game_shaders.hpp"

#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

#include <map>

namespace vpfx::minecraft {

namespace {

constexpr std::string_view opening = "#version 330\n#extension GL_ARB_separate_shader_objects : require\n";
constexpr std::string_view fragmentOpening = R"(layout(location = 0) in vec2 texCoord;
layout(location = 0) out vec4 result;
)";
constexpr std::string_view vertexOpening = "layout(location = 0) out vec2 texCoord;\n";

constexpr std::string_view triangleBody = R"(void main() {
    texCoord = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1) * 2.0;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view texelTriangleBody = R"(layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };
layout(location = 1) out vec2 oneTexel;
void main() {
    texCoord = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1) * 2.0;
    oneTexel = 1.0 / InSize;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view blurStepBody = R"(layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; };
layout(std140) uniform BlurConfig { vec2 BlurDir; float Radius; };
layout(location = 1) out vec2 sampleStep;
void main() {
    texCoord = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1) * 2.0;
    sampleStep = BlurDir / InSize;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view turningBody =
    R"(layout(std140) uniform RotScaleConfig { vec2 InScale; vec2 InOffset; float InRotation; };
layout(location = 1) out vec2 scaledCoord;
void main() {
    texCoord = vec2(gl_VertexIndex & 1, (gl_VertexIndex >> 1) & 1) * 2.0;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
    float across = cos(radians(InRotation)), up = sin(radians(InRotation));
    scaledCoord = mat2(across, up, -up, across) * texCoord * InScale + InOffset;
}
)";

constexpr std::string_view copyBody = R"(uniform sampler2D InSampler;
void main() {
    result = texture(InSampler, texCoord);
}
)";

constexpr std::string_view tintedCopyBody = R"(uniform sampler2D InSampler;
layout(std140) uniform BlitConfig { vec4 ColorModulate; };
void main() {
    result = texture(InSampler, texCoord) * ColorModulate;
}
)";

constexpr std::string_view invertBody = R"(uniform sampler2D InSampler;
layout(std140) uniform InvertConfig { float InverseAmount; };
void main() {
    vec3 colour = texture(InSampler, texCoord).rgb;
    result = vec4(mix(colour, 1.0 - colour, InverseAmount), 1.0);
}
)";

constexpr std::string_view channelMixBody = R"(uniform sampler2D InSampler;
layout(std140) uniform ColorConfig { vec3 RedMatrix; vec3 GreenMatrix; vec3 BlueMatrix; };
void main() {
    vec3 colour = texture(InSampler, texCoord).rgb * mat3(RedMatrix, GreenMatrix, BlueMatrix);
    result = vec4(mix(vec3(dot(colour, vec3(0.3, 0.59, 0.11))), colour, 1.8), 1.0);
}
)";

constexpr std::string_view mosaicBody = R"(uniform sampler2D InSampler;
layout(std140) uniform BitsConfig { float Resolution; float MosaicSize; };
void main() {
    vec2 cells = vec2(textureSize(InSampler, 0)) / MosaicSize;
    vec3 colour = floor(texture(InSampler, floor(texCoord * cells) / cells).rgb * Resolution) / Resolution;
    result = vec4(mix(vec3(dot(colour, vec3(0.3, 0.59, 0.11))), colour, 1.5), 1.0);
}
)";

constexpr std::string_view blurSum = R"(uniform sampler2D InSampler;
layout(std140) uniform BlurConfig { vec2 BlurDir; float Radius; };
vec4 sumWithin(float reach) {
    vec2 stride = BlurDir / vec2(textureSize(InSampler, 0));
    vec4 sum = 0.5 * texture(InSampler, texCoord + stride * reach);
    for (float along = 0.5 - reach; along <= reach; along += 2.0)
        sum += texture(InSampler, texCoord + stride * along);
    return sum;
}
)";

constexpr std::string_view blurBody = R"(void main() {
    float reach = Radius < 0.5 ? float(MenuBlurRadius) : round(Radius);
    result = sumWithin(reach) / (reach + 0.5);
}
)";

constexpr std::string_view outlineBlurBody = R"(void main() {
    result = sumWithin(2.0) / vec4(2.5, 2.5, 2.5, 1.0);
}
)";

constexpr std::string_view edgeBody = R"(uniform sampler2D InSampler;
void main() {
    vec2 texel = 1.0 / vec2(textureSize(InSampler, 0));
    vec4 here = texture(InSampler, texCoord);
    vec3 colour = here.rgb * here.a;
    float edge = 0.0;
    for (int side = 0; side < 4; side++) {
        vec2 way = side < 2 ? vec2(2 * side - 1, 0) : vec2(0, 2 * side - 5);
        vec4 beside = texture(InSampler, texCoord + way * texel);
        colour += beside.rgb * beside.a;
        edge += abs(beside.a - here.a);
    }
    result = vec4(colour / 5.0, min(edge, 1.0));
}
)";

constexpr std::string_view clipBody = R"(uniform sampler2D InSampler;
uniform sampler2D BlurSampler;
layout(std140) uniform SpiderConfig { vec4 Scissor; vec4 Vignette; };
layout(location = 1) in vec2 scaledCoord;
void main() {
    vec3 blurred = texture(BlurSampler, texCoord).rgb;
    vec3 colour = texture(InSampler, scaledCoord).rgb;
    if (any(lessThan(scaledCoord, Scissor.xy)) || any(greaterThan(scaledCoord, Scissor.zw))) {
        colour = blurred;
    } else {
        for (int edge = 0; edge < 4; edge++) {
            float at = scaledCoord[edge & 1];
            if (edge < 2 ? at < Vignette[edge] : at > Vignette[edge])
                colour = mix(blurred, colour, (Scissor[edge] - at) / (Scissor[edge] - Vignette[edge]));
        }
    }
    result = vec4(colour, 1.0);
}
)";

/// Each layer is dimmed by all that lie in front of it, so none needs sorting. Of two at one depth, the later is in
/// front.
constexpr std::string_view layersBody =
    R"(uniform sampler2D MainSampler, TranslucentSampler, ItemEntitySampler, ParticlesSampler, WeatherSampler, CloudsSampler;
uniform sampler2D MainDepthSampler, TranslucentDepthSampler, ItemEntityDepthSampler, ParticlesDepthSampler;
uniform sampler2D WeatherDepthSampler, CloudsDepthSampler;
struct Layer { vec4 colour; float nearness; };
Layer layerOf(sampler2D colour, sampler2D depth) {
    vec4 seen = texture(colour, texCoord);
    return Layer(seen.a == 0.0 ? vec4(0.0) : seen, TowardsCamera * texture(depth, texCoord).r);
}
void overlap(inout Layer earlier, inout Layer later) {
    float inFront = step(earlier.nearness, later.nearness);
    earlier.colour.rgb *= 1.0 - inFront * later.colour.a;
    later.colour.rgb *= 1.0 - (1.0 - inFront) * earlier.colour.a;
}
void main() {
    Layer a = Layer(vec4(texture(MainSampler, texCoord).rgb, 1.0), TowardsCamera * texture(MainDepthSampler, texCoord).r);
    Layer b = layerOf(TranslucentSampler, TranslucentDepthSampler), c = layerOf(ItemEntitySampler, ItemEntityDepthSampler);
    Layer d = layerOf(ParticlesSampler, ParticlesDepthSampler), e = layerOf(WeatherSampler, WeatherDepthSampler);
    Layer f = layerOf(CloudsSampler, CloudsDepthSampler);
    overlap(a, b); overlap(a, c); overlap(a, d); overlap(a, e); overlap(a, f);
    overlap(b, c); overlap(b, d); overlap(b, e); overlap(b, f);
    overlap(c, d); overlap(c, e); overlap(c, f);
    overlap(d, e); overlap(d, f);
    overlap(e, f);
    result = vec4((a.colour + b.colour + c.colour + d.colour + e.colour + f.colour).rgb, 1.0);
}
)";

constexpr std::string_view outlineBody = R"(uniform sampler2D InSampler;
uniform sampler2D OutlineSampler;
void main() {
    vec4 outline = texture(OutlineSampler, texCoord);
    result = vec4(mix(texture(InSampler, texCoord).rgb, outline.rgb, outline.a), 1.0);
}
)";

template <class... Parts>
std::string fragmentOf(const Parts&... parts) {
    return (std::string(opening).append(fragmentOpening) + ... + std::string(parts));
}

std::string vertexOf(std::string_view body) {
    return std::string(opening).append(vertexOpening).append(body);
}

using ShadersByPath = std::map<std::string_view, GameShader>;

ShadersByPath vertexShadersOf(const Game& game) {
    ShadersByPath shaders{{"post/rotscale", {vertexOf(turningBody)}}};
    if (!game.drawsQuad) {
        shaders[game.triangleShader.substr(gamesNamespace.size() + 1)] = {vertexOf(triangleBody)};
        return shaders;
    }
    for (const std::string_view path : {"post/blit", "post/blur", "post/invert", "post/screenquad"})
        shaders[path] = {vertexOf(triangleBody), true};
    shaders["post/sobel"] = {vertexOf(texelTriangleBody), true};
    return shaders;
}

ShadersByPath fragmentShadersOf(const Game& game) {
    ShadersByPath shaders{{"core/blit_screen", {fragmentOf(copyBody)}},
                          {"post/blit", {fragmentOf(tintedCopyBody)}},
                          {"post/invert", {fragmentOf(invertBody)}},
                          {"post/color_convolve", {fragmentOf(channelMixBody)}},
                          {"post/bits", {fragmentOf(mosaicBody)}},
                          {"post/box_blur", {fragmentOf(game.globalsText, blurSum, blurBody)}},
                          {"post/entity_outline_box_blur", {fragmentOf(blurSum, outlineBlurBody)}},
                          {"post/entity_sobel", {fragmentOf(edgeBody)}},
                          {"post/spiderclip", {fragmentOf(clipBody)}}};
    if (game.runs(transparencyEffect))
        shaders["post/transparency"] = {fragmentOf(game.conventions.isDepthReversed
                                                       ? "const float TowardsCamera = 1.0;\n"
                                                       : "const float TowardsCamera = -1.0;\n",
                                                   layersBody)};
    return shaders;
}

ShadersByPath shadersOf(const Game& game, Stage stage) {
    return stage == Stage::Vertex ? vertexShadersOf(game) : fragmentShadersOf(game);
}

} // namespace

std::optional<GameShader> gamesShader(const Game& game, const ResourceId& id, Stage stage) {
    if (!id.isGames())
        return std::nullopt;
    ShadersByPath shaders = shadersOf(game, stage);
    const auto found = shaders.find(id.path);
    return found == shaders.end() ? std::nullopt : std::optional(std::move(found->second));
}

std::vector<std::string> gamesShaderIds(const Game& game, Stage stage) {
    std::vector<std::string> ids;
    for (const auto& [path, shader] : shadersOf(game, stage))
        ids.push_back(ResourceId(path).text());
    return ids;
}

bool isShaderOfSomeGame(const ResourceId& id, Stage stage) {
    return anyOf(games(), [&](const Game& game) { return gamesShader(game, id, stage).has_value(); });
}

bool mayBeCoreShader(const Game& game, const ResourceId& id, Stage stage) {
    return id.isGames() && id.path.starts_with("core/") && !contains(id.path, ".") && !isShaderOfSomeGame(id, stage) &&
           nearest(id.text(), gamesShaderIds(game, stage)).empty();
}

std::string blurStepShaderText() {
    return vertexOf(blurStepBody);
}

std::string copyingShaderText() {
    return fragmentOf(copyBody);
}

std::string outlineShaderText() {
    return fragmentOf(outlineBody);
}

} // namespace vpfx::minecraft
