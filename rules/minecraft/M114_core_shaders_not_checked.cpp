#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void checkCoreShadersNotChecked(const Facts& facts, Sink& out) {
    const ResourcePack& pack = resourcePackOf(facts);
    if (pack.reading.isFirstOfGame && pack.replacesCoreShaders())
        out.add(Place{}, "the pack replaces core shaders that no effect uses, which are neither checked nor drawn")
            .help("try those of assets/minecraft/shaders/core in the game");
}

} // namespace

Rule coreShadersNotChecked() {
    return {.code = "M114",
            .name = "core-shaders-not-checked",
            .severity = Severity::Note,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "The pack replaces core shaders, which are not checked.",
            .inGame = "a broken one switches off all of the player's resource packs as they load",
            .explanation = "Core shaders draw the world, before any effect. Only those that an effect names are "
                           "checked. The pictures are drawn without them, so an effect that waits for marks which they "
                           "leave on the screen shows nothing here, and a fault that running it finds is only a note.",
            .example = resourcePack(
                {"assets/minecraft/shaders/core/terrain.fsh", "No such file.", "void main() {}\n", ExampleEdit::Write}),
            .check = checkCoreShadersNotChecked};
}

} // namespace vpfx::rules
