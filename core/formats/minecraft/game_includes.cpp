#include "core/formats/minecraft/game_includes.hpp"

#include "core/text/strings.hpp"

namespace vpfx::minecraft {

namespace {

constexpr int formatWithLightmapInclude = 76;

constexpr std::string_view matrixText = R"(// Turns clockwise.
mat2 mat2_rotate_z(float angle) {
    float across = cos(angle), up = sin(angle);
    return mat2(across, -up, up, across);
}
)";

constexpr std::string_view triangleText = R"(vec2 fullscreen_triangle_position() {
    return vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
}
)";

constexpr std::string_view projectionText = "layout(std140) uniform Projection { mat4 ProjMat; };\n";

/// All whose names begin so are for core shaders.
constexpr std::string_view sortingFamily = "oit";

} // namespace

std::vector<GameImport> includesOf(const Game& game) {
    const int version = game.hasSince(formatWithShaderc) ? 0 : 330;
    std::vector<GameImport> includes{{"globals.glsl", globalsBlock, game.globalsText, version},
                                     {"matrix.glsl", "", matrixText, version},
                                     {"projection.glsl", "Projection", projectionText, version, true},
                                     {"fog.glsl", "Fog", "", version},
                                     {"light.glsl", "Lighting", "", version},
                                     {"dynamictransforms.glsl", "DynamicTransforms", "", version},
                                     {"chunksection.glsl", "ChunkSection", "", version},
                                     {"animation_sprite.glsl", "SpriteAnimationInfo", "", version}};
    if (game.hasSince(formatWithLightmapInclude))
        includes.push_back({"sample_lightmap.glsl", "", "", version});
    if (game.hasSince(formatWithShaderc))
        includes.insert(
            includes.end(),
            {{"texture_sampling.glsl", "", ""}, {"terrainglobals.glsl", "TerrainGlobals", ""}, {"oit.glsl", "", ""}});
    if (game.hasSince(formatWithScreenTriangle))
        includes.push_back({"fullscreen_triangle.glsl", "", triangleText});
    return includes;
}

const GameImport* gamesInclude(const Game& game, std::string_view path) {
    if (path.starts_with(sortingFamily) && path.ends_with(".glsl"))
        path = "oit.glsl";
    return findIf(game.imports, [&](const GameImport& known) { return known.file == path; });
}

} // namespace vpfx::minecraft
