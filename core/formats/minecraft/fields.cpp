#include "core/formats/minecraft/fields.hpp"

#include "core/text/strings.hpp"

namespace vpfx::minecraft {

namespace {

using enum json::Type;

// clang-format off
constexpr auto metaFields = std::to_array<FieldSpec>({
    {"pack", Object, true, "", R"({"description": "My look", "min_format": 97, "max_format": 97})",
     "What the pack is, and which versions of the game it is for."},
    {"overlays", Object, false, "", R"({"entries": [{"directory": "newer", "min_format": 97, "max_format": 97}]})",
     "Folders whose `assets` hide the pack's own in some versions of the game."},
});

constexpr auto packFields = std::to_array<FieldSpec>({
    {"description", String, true, "", R"("My look")", "The line that the menu of resource packs shows."},
    {"min_format", Number, false, "", "97", "The oldest game that the pack is for: 69 is 1.21.9, 75 is 1.21.11, 84 is 26.1, 88 is 26.2 and 97 is 26.3."},
    {"max_format", Number, false, "", "97", "The newest game that the pack is for."},
    {"pack_format", Number, false, "", "64", "Needed only for games before 1.21.9."},
    {"supported_formats", Array, false, "", "[63, 97]", "The range again, for games before 1.21.9. It is forbidden where `min_format` is above 64."},
});

constexpr auto overlayFields = std::to_array<FieldSpec>({
    {"directory", String, true, "", R"("newer")", "A folder beside pack.mcmeta, with an `assets` of its own."},
    {"min_format", Number, false, "", "97", "The oldest game that takes the overlay."},
    {"max_format", Number, false, "", "97", "The newest game that takes the overlay."},
    {"formats", Array, false, "", "[63, 64]", "The range again. Every overlay needs it if any starts at 64 or below."},
});

constexpr auto effectFields = std::to_array<FieldSpec>({
    {"targets", Object, false, "", R"({"swap": {}})", "The effect's own images to draw into, by id."},
    {"passes", Array, false, "", "[{...}]", "The fullscreen passes, in the order in which they run."},
});

constexpr auto targetFields = std::to_array<FieldSpec>({
    {"width", Number, false, "", "256", "In pixels. It is the screen's unless it is given."},
    {"height", Number, false, "", "256", "In pixels. It is the screen's unless it is given."},
    {"persistent", Boolean, false, "", "true", "Keeps its pixels from one frame to the next."},
    {"clear_color", Array, false, "", "[0, 0, 0, 1]", "What it holds as a frame begins: red, green, blue and alpha from 0 to 1, or one ARGB number."},
});

constexpr auto passFields = std::to_array<FieldSpec>({
    {"vertex_shader", String, true, "", R"("minecraft:core/screenquad")", "`namespace:path`, for assets/namespace/shaders/path.vsh."},
    {"fragment_shader", String, true, "", R"("my_pack:post/look")", "`namespace:path`, for assets/namespace/shaders/path.fsh."},
    {"inputs", Array, false, "", R"([{"sampler_name": "In", "target": "minecraft:main"}])", "What the pass reads."},
    {"output", String, true, "", R"("minecraft:main")", "`minecraft:main`, or a target declared in this file."},
    {"uniforms", Object, false, "", R"({"Look": [{"name": "Gain", "type": "float", "value": 0.8}]})",
     "For each uniform block of the shaders, its values in the order of its members."},
});

constexpr auto inputFields = std::to_array<FieldSpec>({
    {"sampler_name", String, true, "", R"("In")", "The shader reads this input as `uniform sampler2D <name>Sampler`."},
    {"target", String, false, "", R"("minecraft:main")", "One of the game's targets, or one declared in this file."},
    {"use_depth_buffer", Boolean, false, "", "true", "Reads the target's depth in place of its colour."},
    {"location", String, false, "", R"("my_pack:paper")", "`namespace:path`, for assets/namespace/textures/effect/path.png. It needs `width` and `height`."},
    {"width", Number, false, "", "256", "Of the texture. The game wants it, and then takes the file's own."},
    {"height", Number, false, "", "256", "Of the texture. The game wants it, and then takes the file's own."},
    {"bilinear", Boolean, false, "", "true", "Blends between pixels. Without it, a read takes the nearest."},
});

constexpr auto valueFields = std::to_array<FieldSpec>({
    {"name", String, false, "", R"("Gain")", "For the reader alone: the game fills a block in the order of the list."},
    {"type", String, true, "", R"("float")", "`float`, `int`, `vec2`, `vec3`, `ivec3`, `vec4` or `matrix4x4`."},
    {"value", Number, true, "", "0.8", "A number, or a list with one for each component. A matrix is listed row by row."},
});
// clang-format on

} // namespace

std::span<const FieldSpec> fieldsOf(Shape shape) {
    switch (shape) {
    case Shape::Meta: return metaFields;
    case Shape::PackSection: return packFields;
    case Shape::Overlay: return overlayFields;
    case Shape::Effect: return effectFields;
    case Shape::Target: return targetFields;
    case Shape::Pass: return passFields;
    case Shape::Input: return inputFields;
    case Shape::Value: return valueFields;
    }
    return {};
}

const ValueType* valueTypeNamed(std::string_view name) {
    return findIf(valueTypes, [&](const ValueType& type) { return type.name == name; });
}

} // namespace vpfx::minecraft
