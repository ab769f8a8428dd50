#include "rules/shader/block_layout.hpp"
#include "rules/support/common.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// One of another version's, which this game's block lacks.
const MemberRead* findAbsentMember(const FrameBlock& globals, const Resource& block) {
    return findIf(block.reads, [&](const MemberRead& read) {
        const auto isIt = [&](const FrameBlock::Member& member) { return member.name == read.name; };
        return !anyOf(globals.members, isIt) && (read.name.starts_with("Camera") || read.name == "UseRgss");
    });
}

std::string adviceOnGlobals(const Profile& game, const Place& block) {
    if (!block.file->name().ends_with("assets/minecraft/shaders/include/globals.glsl"))
        return fmt::format("replace the block with `{}`", game.advised.globalsImport);
    return "this file hides the game's own: delete it, or keep it in an overlay for the games that it was written for";
}

void checkGlobalsLayout(const Facts& facts, Sink& out) {
    const Profile& game = facts.pack.profile;
    for (const Shader& shader : facts.shaders.used) {
        const Resource* block =
            shader.reflection()
                ? findIf(shader.reflection()->resources, [](const Resource& one) { return one.name == globalsBlock; })
                : nullptr;
        const std::optional<MisplacedMember> wrong =
            block ? findMisplacedMember(game, *shader.reflection(), globalsBlock) : std::nullopt;
        const MemberRead* absent =
            block && isResourcePack(facts) ? findAbsentMember(*game.frameBlock(globalsBlock), *block) : nullptr;
        if (!wrong && !absent)
            continue;
        const Origin origin = shader.declarationOf(globalsBlock);
        Finding& finding =
            wrong ? out.add(origin, "this block has `{}` at byte {}, but the game puts it at byte {}",
                            wrong->read->name, wrong->read->offset, wrong->trueOffset)
                  : out.add(origin, "this block has `{}`, which the game's has only from 1.21.11 on", absent->name);
        finding.helpText(adviceOnGlobals(game, origin.place)).foldAtPlace();
        for (const Varying& output : shader.reflection()->outputs) // a whole number that is read as a float can be NaN
            finding.replaces(Code::U103, PlaceStart(shader.declarationOf(output.name).place));
        if (!isResourcePack(facts))
            continue;
        for (const Link& link : facts.links())
            if (link.vertex == &shader || link.fragment == &shader)
                replaceFaultsSeenIn(finding, facts, *link.pass);
    }
}

} // namespace

Rule globalsLayout() {
    return {.code = "S119",
            .name = "globals-layout",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "The shader's own `Globals` block does not match the game's.",
            .inGame = "the shader reads another value, with no message",
            .explanation = "The game fills a block by position, not by name. Import the block instead of writing it "
                           "out. Minecraft changed its order in 1.21.11, and again in 26.3.",
            .example = onePass({tintFile, "#moj_import <minecraft:globals.glsl>",
                                "layout(std140) uniform Globals { float GameTime; };"},
                               {{tintFile, "in vec2 uv;", "#moj_import <minecraft:globals.glsl>\nin vec2 uv;"},
                                {tintFile, "0.9;", "0.9 - 0.1 * GameTime;"}}),
            .check = checkGlobalsLayout};
}

} // namespace vpfx::rules
