#include "core/formats/minecraft/builtins.hpp"

#include "core/text/strings.hpp"

namespace vpfx::minecraft {

std::vector<Builtin> builtinsOf(const Game& game) {
    using enum Builtin::Kind;
    const std::string_view screen =
        game.conventions.isDepthReversed
            ? "The screen, as the passes so far have left it. Its depth is 0 for the sky, and 1 at the camera."
            : "The screen, as the passes so far have left it. Its depth is 1 for the sky, and 0 at the camera.";
    // clang-format off
    std::vector<Builtin> all{
        {Value, "ScreenSize", "vec2", "pixels", "screen", "854 by 480 and up, odd sizes too",
         "The screen's size. It is in the block `Globals`, which `minecraft:globals.glsl` declares."},
        {Value, "GameTime", "float", "days of 20 minutes", "none", "0 to 1, and then 0 again",
         "The world's age, which stands still while the game is paused. Times 1200 it is in seconds. It is in `Globals`."},
        {Value, "CameraBlockPos", "ivec3", "blocks", "world", "x and z may be negative, or millions",
         "The block that the camera is in. It is in `Globals`."},
        {Value, "CameraOffset", "vec3", "blocks", "world", "-1 to 0",
         "The camera is at `CameraBlockPos` less this. It is in `Globals`."},
        {Value, "GlintAlpha", "float", "none", "none", "0 to 1; 0.75 by default",
         "The player's option for the strength of an enchantment's glint. It is in `Globals`."},
        {Value, "MenuBlurRadius", "int", "pixels", "screen", "0 to 10; 5 by default",
         "The player's option for the blur behind menus. It is in `Globals`."},
        {Value, "UseRgss", "int", "none", "none", "0 or 1",
         "Whether the player has chosen RGSS as the filtering of textures. It is in `Globals`."},
        {Target, "minecraft:main", "sampler2D", "colour", "screen", "0 to 1", screen},
        {Target, "minecraft:entity_outline", "sampler2D", "colour", "screen", "0 to 1",
         "The silhouettes of what glows, which the game then lays over the world. Only `entity_outline` has it."},
        {Target, "minecraft:translucent", "sampler2D", "colour", "screen", "0 to 1",
         "Water, ice and stained glass. Only `transparency` has it."},
        {Target, "minecraft:item_entity", "sampler2D", "colour", "screen", "0 to 1",
         "Dropped items, and other entities that can be seen through. Only `transparency` has it."},
        {Target, "minecraft:particles", "sampler2D", "colour", "screen", "0 to 1", "Particles. Only `transparency` has it."},
        {Target, "minecraft:weather", "sampler2D", "colour", "screen", "0 to 1", "Rain and snow. Only `transparency` has it."},
        {Target, "minecraft:clouds", "sampler2D", "colour", "screen", "0 to 1", "The clouds. Only `transparency` has it."},
    };
    // clang-format on
    std::erase_if(all, [&](const Builtin& one) {
        return one.kind == Target ? !game.builtinTarget(one.name) : findWord(game.globalsText, one.name) == npos;
    });
    return all;
}

} // namespace vpfx::minecraft
