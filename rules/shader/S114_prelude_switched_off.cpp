#include "core/profile/prelude.hpp"
#include "rules/shader/block_layout.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkPreludeSwitchedOff(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        const std::optional<Origin>& origin = shader.prepared.preludeSwitch;
        if (!origin)
            continue;
        Finding* finding = nullptr;
        for (const CompileError& error : shader.errors) {
            if (!error.isUnknownName() || !facts.pack.profile.prelude.names.contains(error.entry.token))
                continue;
            if (!finding)
                finding = &out.add(*origin, "this text switches off the built-in values, but the shader uses `{}`",
                                   error.entry.token)
                               .about(&shader)
                               .related(error.origin.place, "used here")
                               .help("remove {}, even from a comment; the mod declares the built-in values by itself",
                                     quote(origin->place.text()));
            finding->replaces(Code::S101, &error);
        }
        if (const auto wrong = shader.reflection()
                                   ? findMisplacedMember(facts.pack.profile, *shader.reflection(), builtinsBlock)
                                   : std::nullopt)
            out.add(shader.declarationOf(builtinsBlock),
                    "this block has `{}` at byte {}, but the game puts it at byte {}", wrong->read->name,
                    wrong->read->offset, wrong->trueOffset)
                .inGame("the shader reads another value, with no message")
                .help("delete the block; the mod declares it by itself");
    }
}

} // namespace

Rule preludeSwitchedOff() {
    return {.code = "S114",
            .name = "prelude-switched-off",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The shader switches off the built-in values, and needs them or lays them out wrongly.",
            .inGame = notCompiled,
            .explanation = "The mod leaves its built-in code out of a shader whose text holds `uniform VpfxBuiltins` "
                           "or `VPFX_BUILTIN_UNIFORMS`, even in a comment. A block of your own by that name is filled "
                           "by position, not by name, so it must match the mod's layout.",
            .example = onePass(
                {tintFile, "// The built-in values give the time.", "// uniform VpfxBuiltins gives the time."},
                {{tintFile, "    float warmth = 0.9;",
                  "    // The built-in values give the time.\n    float warmth = 0.8 + 0.1 * sin(vpfx_Time);"}}),
            .check = checkPreludeSwitchedOff};
}

} // namespace vpfx::rules
