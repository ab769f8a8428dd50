#include "rules/shader/block_layout.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkGlobalsLayout(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        const auto wrong = shader.reflection()
                               ? findMisplacedMember(asVpfx(facts.pack.profile), *shader.reflection(), globalsBlock)
                               : std::nullopt;
        if (!wrong)
            continue;
        Finding& finding = out.add(shader.declarationOf(globalsBlock),
                                   "this block has `{}` at byte {}, but the game puts it at byte {}", wrong->read->name,
                                   wrong->read->offset, wrong->trueOffset)
                               .help("replace the block with `#moj_import <minecraft:globals.glsl>`");
        for (const Varying& output : shader.reflection()->outputs) // a whole number that is read as a float can be NaN
            finding.replaces(Code::U103, PlaceStart(shader.declarationOf(output.name).place));
    }
}

} // namespace

Rule globalsLayout() {
    return {.code = "S119",
            .name = "globals-layout",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The shader's own `Globals` block does not match the game's.",
            .inGame = "the shader reads another value, with no message",
            .explanation =
                "The game fills a block by position, not by name. Import the block instead of writing it out.",
            .example = onePass({tintFile, "#moj_import <minecraft:globals.glsl>",
                                "layout(std140) uniform Globals { float GameTime; };"},
                               {{tintFile, "in vec2 uv;", "#moj_import <minecraft:globals.glsl>\nin vec2 uv;"},
                                {tintFile, "0.9;", "0.9 - 0.1 * GameTime;"}}),
            .check = checkGlobalsLayout};
}

} // namespace vpfx::rules
