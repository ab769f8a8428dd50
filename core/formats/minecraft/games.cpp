#include "core/formats/minecraft/games.hpp"

#include "core/formats/minecraft/builtins.hpp"
#include "core/formats/minecraft/game_includes.hpp"
#include "core/formats/minecraft/minecraft_format.hpp"
#include "core/formats/minecraft/resource_id.hpp"
#include "core/profile/shaderc.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <stdexcept>

namespace vpfx::minecraft {

namespace {

constexpr auto spectatorEffects =
    std::to_array<std::string_view>({"minecraft:creeper", "minecraft:spider", "minecraft:invert"});

enum class BackEnd { OpenGl, Vulkan };

struct GameRow {
    std::string_view name;
    std::string_view version;
    FormatRange formats;
    BackEnd backEnd;
};

constexpr auto gameRows = std::to_array<GameRow>({
    {"Minecraft 1.21.6", "1.21.6", {{63}, {64}}, BackEnd::OpenGl},
    {"Minecraft 1.21.9", "1.21.9", {{69}, {69}}, BackEnd::OpenGl},
    {"Minecraft 1.21.11", "1.21.11", {{75}, {75}}, BackEnd::OpenGl},
    {"Minecraft 26.1", "26.1", {{84}, {84}}, BackEnd::OpenGl},
    {"Minecraft 26.2 on Vulkan", "26.2", {{88}, {88}}, BackEnd::Vulkan},
    {"Minecraft 26.2", "26.2", {{88}, {88}}, BackEnd::OpenGl},
    {"Minecraft 26.3 on OpenGL", "26.3", {{97, 1}, {97, 1}}, BackEnd::OpenGl},
    {"Minecraft 26.3", "26.3", {{97, 1}, {97, 1}}, BackEnd::Vulkan},
    {"Minecraft 26.4 on OpenGL", "26.4", {{98}, {104}}, BackEnd::OpenGl},
    {"Minecraft 26.4", "26.4", {{98}, {104}}, BackEnd::Vulkan},
});
constexpr int lastReleasedFormat = 97;

struct GlobalsMember {
    std::string_view type;
    std::string_view name;
    std::size_t offset;
};

std::vector<GlobalsMember> globalsIn(const Game& game) {
    if (!game.hasSince(formatWithCameraInGlobals))
        return {{"vec2", "ScreenSize", 0},
                {"float", "GlintAlpha", 8},
                {"float", "GameTime", 12},
                {"int", "MenuBlurRadius", 16}};
    if (!game.hasSince(formatWithShaderc))
        return {{"ivec3", "CameraBlockPos", 0}, {"vec3", "CameraOffset", 16}, {"vec2", "ScreenSize", 32},
                {"float", "GlintAlpha", 40},    {"float", "GameTime", 44},    {"int", "MenuBlurRadius", 48},
                {"int", "UseRgss", 52}};
    return {{"ivec3", "CameraBlockPos", 0}, {"float", "GlintAlpha", 12}, {"vec3", "CameraOffset", 16},
            {"float", "GameTime", 28},      {"vec2", "ScreenSize", 32},  {"int", "MenuBlurRadius", 40},
            {"int", "UseRgss", 44}};
}

void describeBlocks(Game& game) {
    FrameBlock globals{globalsBlock, 64, {}};
    game.globalsText = "layout(std140) uniform Globals {\n";
    for (const GlobalsMember& member : globalsIn(game)) {
        globals.members.push_back(memberOfGlobals(member.name, member.offset));
        game.globalsText += fmt::format("    {} {};\n", member.type, member.name);
    }
    game.globalsText += "};\n";
    game.frameBlocks = {globals};
    if (game.isCompiledByDriver) {
        game.frameBlocks.push_back({"Projection", 64, {{"PixelsToScreen"}}});
        game.unknownBlocks = {"Fog", "Lighting"};
    }
    game.sizesBlock = samplerInfoBlock;
    game.bytesOfThreeNumbers = game.hasSince(formatWithShaderc) ? 12 : 16;
}

void describePasses(Game& game) {
    game.builtinTargets = {{mainId, ImageKind::Screen},
                           {mainId, ImageKind::SceneColor},
                           {mainId, ImageKind::SceneDepth},
                           {outlineEffect, ImageKind::Layer, WorldLayer::Outline}};
    if (game.runs(transparencyEffect))
        game.builtinTargets.insert(game.builtinTargets.end(),
                                   {{"minecraft:translucent", ImageKind::Layer, WorldLayer::Translucent},
                                    {"minecraft:item_entity", ImageKind::Layer, WorldLayer::Items},
                                    {"minecraft:particles", ImageKind::Layer, WorldLayer::Particles},
                                    {"minecraft:weather", ImageKind::Layer, WorldLayer::Weather},
                                    {"minecraft:clouds", ImageKind::Layer, WorldLayer::Clouds}});
    game.usualNamespace = gamesNamespace;
    game.conventions = {.isDepthReversed = game.hasSince(formatWithVulkan), .isSkyClear = true};
    game.drawsQuad = !game.hasSince(formatWithTriangle);
    game.hidesBuiltinTargets = true;
    game.replacesBadTextures = true;
    game.triangleShader = game.drawsQuad ? "minecraft:post/blit" : "minecraft:core/screenquad";
    if (game.hasSince(formatWithScreenTriangle))
        game.triangleShader = "minecraft:core/screentriangle";
}

void describeCompiler(Game& game, BackEnd backEnd) {
    describeShaderc(game);
    game.compilesLike = gameRows.front().name;
    game.ownDirectives = {"moj_import"};
    if (!game.hasSince(formatWithShaderc)) {
        game.includeDirective = "moj_import";
        game.isCompiledByDriver = backEnd == BackEnd::OpenGl;
        game.wiring = game.isCompiledByDriver ? Wiring::ByName : Wiring::ByOrder;
        game.injectedDefines = openGlIndexDefines;
        game.advised = {"ScreenSize", "1.0 / ScreenSize", "GameTime", "gl_VertexID",
                        "#moj_import <minecraft:globals.glsl>"};
        return;
    }
    game.includeDirective = "include";
    game.assignsLocations = false;
    game.wiring = Wiring::ByLocation;
    game.isOnlyOtherMacros = backEnd == BackEnd::OpenGl;
    // Each depends on the device. Between them, the two profiles try each both ways.
    game.deviceMacros = game.isOnlyOtherMacros ? "#define RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE\n"
                                               : "#define RENDERPEARL_DEPTH_IS_ZERO_TO_ONE\n"
                                                 "#define RENDERPEARL_INSTANCE_INDEX_INCLUDES_BASE_INSTANCE\n";
    game.functionsSomeLack = {"bitCount",  "bitfieldExtract", "bitfieldInsert", "bitfieldReverse",
                              "findLSB",   "findMSB",         "frexp",          "ldexp",
                              "uaddCarry", "usubBorrow",      "umulExtended",   "imulExtended"};
    game.advised = {"ScreenSize", "1.0 / ScreenSize", "GameTime", "gl_VertexIndex",
                    "#include <minecraft:globals.glsl>"};
}

/// A game points into itself, so it is filled where it stays.
void describe(Game& game, const GameRow& row) {
    game.format = &resourcePackFormat();
    game.name = row.name;
    game.version = row.version;
    game.backEnd = row.backEnd == BackEnd::Vulkan ? "Vulkan" : "OpenGL";
    game.formats = row.formats;
    game.isReleased = row.formats.last.major <= lastReleasedFormat;
    describeCompiler(game, row.backEnd);
    describeBlocks(game);
    describePasses(game);
    game.imports = includesOf(game);
    game.builtins = builtinsOf(game);
}

} // namespace

bool Game::runs(std::string_view effect) const {
    if (hasSince(formatWithShaderc))
        return effect != transparencyEffect;
    return effect == transparencyEffect || effect == outlineEffect || effect == menuBlurEffect ||
           has(spectatorEffects, effect);
}

std::vector<const BuiltinImage*> Game::imagesGivenTo(std::string_view effect) const {
    std::vector<const BuiltinImage*> given;
    for (const BuiltinImage& image : builtinTargets)
        if (image.kind == ImageKind::Screen ||
            (image.kind == ImageKind::Layer &&
             effect == (image.layer == WorldLayer::Outline ? outlineEffect : transparencyEffect)))
            given.push_back(&image);
    return given;
}

bool Game::clearsDepthBefore(std::string_view effect) const {
    return effect == menuBlurEffect || (!hasSince(formatWithShaderc) && has(spectatorEffects, effect));
}

const std::deque<Game>& games() {
    static const std::deque<Game> all = [] {
        std::deque<Game> made;
        for (const GameRow& row : gameRows)
            describe(made.emplace_back(), row);
        return made;
    }();
    return all;
}

const Game& newestReleasedGame() {
    return *std::ranges::find_if(games().rbegin(), games().rend(), &Game::isReleased);
}

const Game& gameNamed(std::string_view version) {
    const auto found = std::ranges::find(games().rbegin(), games().rend(), version, &Game::version);
    if (found == games().rend())
        throw Failure("--game: {} is not a game that vpfx-lint knows. `vpfx-lint --help` lists them", quote(version));
    return *found;
}

const Game& gameNamedOrNewest(std::string_view version) {
    return version.empty() ? newestReleasedGame() : gameNamed(version);
}

std::vector<const Game*> gamesBefore(const Game& newer) {
    std::vector<const Game*> older;
    for (const Game& game : games())
        if (game.formats.last < newer.formats.first && &gameNamed(game.version) == &game)
            older.push_back(&game);
    return older;
}

const Game& asGame(const Profile& profile) {
    if (profile.format != &resourcePackFormat())
        throw std::invalid_argument("this is not a profile of a resource pack");
    return static_cast<const Game&>(profile);
}

} // namespace vpfx::minecraft
