#include "core/formats/vpfx/snippets.hpp"

#include "core/formats/vpfx/usage.hpp"
#include "core/text/strings.hpp"

namespace vpfx::assist {

namespace {

struct Idiom {
    enum Where { InFunction, AtTop };

    std::string_view label;
    std::string_view sentence;
    std::string_view text; ///< `@uv`, `@colour`, `@picture`, `@depth` and `@shadow` stand for the shader's names.
    Where where = InFunction;
};

constexpr auto idioms = std::to_array<Idiom>({
    {"sky_test", "Whether this pixel is sky. Depth is reversed, so the sky is 0.",
     "bool isSky = texture(@depth, @uv).r <= 0.0;"},
    {"distance_from_depth", "How many blocks away this pixel is.",
     "float blocks = length(vpfx_ViewPositionFromRaw(@depth, @uv));"},
    {"world_position", "A position for patterns that repeat, which keeps its fractions far from the origin.",
     R"(vec3 fromCamera = mat3(vpfx_InverseViewRotationMatrix) * vpfx_ViewPositionFromRaw(@depth, @uv);
vec3 world = fromCamera + mod(vpfx_CameraPos, 1024.0);)"},
    {"normal_from_depth", "The way that the surface faces, in the world. Keep it outside any branch.",
     R"(vec3 position = vpfx_ViewPositionFromRaw(@depth, @uv);
vec3 across = cross(dFdx(position), dFdy(position));
vec3 normal = mat3(vpfx_InverseViewRotationMatrix) * (across / max(length(across), 1e-12));)"},
    {"shadow_lookup", "Whether the sun or the moon lights this pixel.",
     R"(vec3 relative = mat3(vpfx_InverseViewRotationMatrix) * vpfx_ViewPositionFromRaw(@depth, @uv);
vec3 onMap = (vpfx_ShadowViewProjectionMatrix * vec4(relative, 1.0)).xyz;
bool isLit = onMap.z >= texture(@shadow, onMap.xy * 0.5 + 0.5).r - vpfx_ShadowBias;)"},
    {"sun_on_screen", "The sun's place on the screen, while it is ahead of the camera.",
     R"(vec4 clip = vpfx_ProjectionMatrix * vec4(vpfx_SunPosition, 1.0);
if (clip.w > 0.001) {
    vec2 sun = clip.xy / clip.w * 0.5 + 0.5;
    float away = length((@uv - sun) * vpfx_ViewSize / vpfx_ViewSize.y);
    @colour += vec3(1.0, 0.7, 0.4) * 0.5 * exp(-8.0 * away);
})"},
    {"blur_along_line", "Nine samples across. A second pass with `vec2(0.0, 1.0)` blurs down.",
     R"(vec2 texel = vec2(1.0, 0.0) / vec2(textureSize(@picture, 0));
vec3 blurred = texture(@picture, @uv).rgb * 0.2;
for (int i = 1; i <= 4; i++) {
    vec2 offset = texel * 2.0 * float(i);
    blurred += (texture(@picture, @uv + offset).rgb + texture(@picture, @uv - offset).rgb) * 0.04 * float(5 - i);
})"},
    {"lut_lookup", "Grades a colour by a texture of 16 slices of 16 by 16, side by side.",
     R"(vec3 cell = clamp(@colour, 0.0, 1.0) * 15.0;
float slice = min(floor(cell.b), 14.0);
vec2 onLut = (vec2(slice * 16.0, 0.0) + cell.rg + 0.5) / vec2(256.0, 16.0);
@colour = mix(texture(LutSampler, onLut).rgb, texture(LutSampler, onLut + vec2(1.0 / 16.0, 0.0)).rgb, cell.b - slice);)"},
    {"bright_store", "Fits light above 1 into a target's 8 bits.", "@colour = sqrt(@colour / (1.0 + @colour));"},
    {"bright_read", "Undoes `bright_store`.",
     "@colour = @colour * @colour / max(1.0 - @colour * @colour, 1.0 / 255.0);"},
    {"random_hash", "Noise that is the same on every GPU. Call it with `uvec3(gl_FragCoord.xy, vpfx_FrameIndex)`.",
     R"(float random(uvec3 seed) {
    uint h = seed.x * 747796405u + seed.y * 2891336453u + seed.z * 277803737u;
    h = (h ^ (h >> 16)) * 2246822519u;
    h = (h ^ (h >> 13)) * 3266489917u;
    return float(h >> 8) / 16777216.0;
})",
     Idiom::AtTop},
    {"setting_number", "A constant that `--set` and variants can change.",
     "const float STRENGTH = 0.5; // [0.25 0.5 1.0] How strong it is", Idiom::AtTop},
    {"setting_switch", "A switch for `#ifdef` that `--set` and variants can change.",
     "#define EFFECT // [on off] Whether it is drawn", Idiom::AtTop},
});

/// The sampler of the shader's first pass that reads what passes a test, or else the usual name.
std::string samplerThatReads(const Cursor& cursor, std::string usual,
                             const std::function<bool(std::string_view)>& test) {
    for (const Pass* pass : cursor.passes())
        for (const Input& input : pass->inputs)
            if (input.name && input.target && test(capabilityRead(input)))
                return input.samplerName();
    return usual;
}

std::map<std::string_view, std::string> namesOf(const Cursor& cursor) {
    std::map<std::string_view, std::string> names{
        {"@uv", "uv"},
        {"@colour", "color"},
        {"@picture",
         samplerThatReads(cursor, "InSampler", [](std::string_view read) { return !read.ends_with("_depth"); })},
        {"@depth",
         samplerThatReads(cursor, "DepthSampler", [](std::string_view read) { return read == "scene_depth"; })},
        {"@shadow",
         samplerThatReads(cursor, "ShadowSampler", [](std::string_view read) { return read == "shadow_depth"; })}};
    const std::vector<const glsl::Symbol*> visible = cursor.shader->unit->visibleAt(cursor.wordInShader);
    if (const auto* place = findIf(visible, [](const glsl::Symbol* symbol) {
            return symbol->global && symbol->storage == glsl::Symbol::In &&
                   symbol->type == glsl::Type{glsl::Type::Float, 2};
        }))
        names["@uv"] = (*place)->name;
    if (const auto* colour = findIf(visible, [](const glsl::Symbol* symbol) {
            return !symbol->global && symbol->storage != glsl::Symbol::Const &&
                   symbol->type == glsl::Type{glsl::Type::Float, 3};
        }))
        names["@colour"] = (*colour)->name;
    return names;
}

} // namespace

std::vector<Suggestion> snippetsAt(const Cursor& cursor) {
    const Idiom::Where here = cursor.isInBraces() ? Idiom::InFunction : Idiom::AtTop;
    const std::map<std::string_view, std::string> names = namesOf(cursor);
    std::vector<Suggestion> snippets;
    for (const Idiom& idiom : idioms) {
        if (idiom.where != here || (here == Idiom::InFunction && cursor.shader->stage == Stage::Vertex))
            continue;
        std::string text(idiom.text);
        for (const auto& [blank, name] : names)
            text = replaceAll(text, blank, name);
        snippets.push_back(
            {Suggestion::Snippet, std::string(idiom.label), "from the cookbook", std::string(idiom.sentence), text});
    }
    return snippets;
}

} // namespace vpfx::assist
