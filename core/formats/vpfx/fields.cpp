#include "core/formats/vpfx/fields.hpp"

#include <array>

namespace vpfx {

namespace {

using enum json::Type;

constexpr auto manifestFields = std::to_array<FieldSpec>({
    {"format_version", Number, true, "F006", "1", "The version of the pack format. Always 1."},
    {"pack_id", String, true, "F006", R"("my_pack")",
     "The pack's id, and the namespace of its shaders: 3 to 64 of a-z, 0-9, _ . -"},
    {"name", String, true, "F006", R"("My Pack")", "The name shown in the game's menu."},
    {"version", String, true, "F006", R"("1.0.0")", "The pack's own version."},
    {"entry_post_effect", String, true, "F006", R"("post_effect/main.json")",
     "The path of the pass graph inside the pack."},
    {"author", String, false, "F006", R"("Your name")", "Who made the pack."},
    {"description", String, false, "F006", R"("What it does")", "A line about the pack."},
    {"capabilities", Object, true, "F006",
     R"({"scene_color": true, "scene_depth": false, "shadow_depth": false, "custom_targets": false, "compute": false})",
     "What the pack needs from the game. All five are required."},
    {"targets", Object, false, "F006", R"({"shadow_depth": "vulkanpostfx:shadow_depth"})",
     "Names for target ids. `shadow_depth` is required when that capability is on."},
    {"textures", Object, false, "F006", R"({"Noise": {"path": "textures/noise.png"}})",
     "Pictures that passes can read, by name."},
    {"metadata", Object, false, "F006", R"({"license": "MIT"})", "A home page, a licence and tags."},
});

constexpr auto capabilityFields = std::to_array<FieldSpec>({
    {"scene_color", Boolean, true, "F006", "true", "The pack reads the rendered scene."},
    {"scene_depth", Boolean, true, "F006", "false", "The pack reads the camera's depth."},
    {"shadow_depth", Boolean, true, "F006", "false", "The pack reads the shadow map."},
    {"custom_targets", Boolean, true, "F006", "false", "The graph declares targets of its own."},
    {"compute", Boolean, true, "F006", "false", "The pack needs compute shaders. The game has none: keep this false."},
});

constexpr auto textureFields = std::to_array<FieldSpec>({
    {"path", String, true, "F006", R"("textures/noise.png")", "A PNG under textures/, named in lower case."},
    {"filter", String, false, "F006", R"("linear")", "`linear` (the default) or `nearest`."},
    {"wrap", String, false, "F006", R"("clamp")", "`clamp` (the default) or `repeat`."},
});

constexpr auto metadataFields = std::to_array<FieldSpec>({
    {"homepage", String, false, "F006", R"("https://example.com")", "Where to find the pack."},
    {"license", String, false, "F006", R"("MIT")", "The pack's licence."},
    {"tags", Array, false, "F006", R"(["bloom"])", "Words that describe the pack."},
});

constexpr auto graphFields = std::to_array<FieldSpec>({
    {"targets", Object, true, "G050", "{}", "The pack's own render targets, by id. May be empty."},
    {"passes", Array, true, "G052", "[{...}]", "The fullscreen passes, in the order in which they run."},
});

constexpr auto targetFields = std::to_array<FieldSpec>({
    {"scale", Number, false, "G011", "0.5", "Its size as a share of the screen's: above 0, at most 1."},
    {"use_depth", Boolean, false, "G012", "false", "Gives it a depth buffer, which no pass can write."},
    {"persistent", Boolean, false, "G059", "false",
     "Keeps its pixels, so that a pass can read the last frame after a keeping pass."},
    {"history", Boolean, false, "G059", "false",
     "Swaps two pictures after each frame, so it gives the frame before last. Use `persistent`."},
    {"ping_pong", Boolean, false, "G059", "false", "The same as `history`."},
    {"clear_color", Array, false, "G040", "[0, 0, 0, 1]",
     "Red, green, blue and alpha from 0 to 1. The native back end never clears."},
});

constexpr auto passFields = std::to_array<FieldSpec>({
    {"id", String, false, "G058", R"("blur")", "A name for the pass, in lower case."},
    {"debug_label", String, false, "G058", R"("Blur")", "A label for logs."},
    {"vertex_shader", String, true, "G054", R"("my_pack:post/fullscreen")", "`pack_id:path`, for shaders/path.vsh."},
    {"fragment_shader", String, true, "G054", R"("my_pack:post/blur")", "`pack_id:path`, for shaders/path.fsh."},
    {"inputs", Array, true, "G052", R"([{"sampler_name": "In", "target": "minecraft:scene_color"}])",
     "What the pass reads. At least one."},
    {"output", String, true, "G054", R"("minecraft:main")", "`minecraft:main`, or a target declared in this file."},
    {"uniforms", Object, false, "", "{}", "Uniform blocks by name. Only the fallback back end supplies them."},
});

constexpr auto inputFields = std::to_array<FieldSpec>({
    {"sampler_name", String, true, "G054", R"("In")",
     "The shader reads this input as `uniform sampler2D <name>Sampler`."},
    {"target", String, false, "G058", R"("minecraft:scene_color")",
     "A built-in target, or one that an earlier pass wrote."},
    {"texture", String, false, "G058", R"("Noise")", "The name of a texture in pack.json."},
    {"use_depth_buffer", Boolean, false, "G031", "true", "Reads the target's depth in place of its colour."},
});

} // namespace

std::span<const FieldSpec> fieldsOf(Shape shape) {
    switch (shape) {
    case Shape::Manifest: return manifestFields;
    case Shape::Capabilities: return capabilityFields;
    case Shape::Texture: return textureFields;
    case Shape::Metadata: return metadataFields;
    case Shape::Graph: return graphFields;
    case Shape::Target: return targetFields;
    case Shape::Pass: return passFields;
    case Shape::Input: return inputFields;
    }
    return {};
}

} // namespace vpfx
