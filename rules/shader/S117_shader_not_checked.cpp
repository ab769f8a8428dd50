#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkShaderNotChecked(const Facts& facts, Sink& out) {
    const Profile& profile = facts.pack.profile;
    for (const Shader& shader : facts.shaders.used) {
        if (shader.unknownCode && shader.errors.empty())
            out.add(*shader.unknownCode, "{} was not checked: it needs code that vpfx-lint does not have",
                    quote(shader.file.name()))
                .help("to have it checked, do without this line; for example, write the functions that you need in the "
                      "pack");
        for (const glsl::Symbol& function : shader.unit->symbols)
            if (function.kind == glsl::Symbol::Function && function.isDeclared() &&
                has(profile.takenFunctions, function.name) && shader.reflection() && compilerIsOlder(profile))
                out.add(shader.originOf(function),
                        "the game's compiler has its own `{}`, and may refuse this one; this build's {} cannot tell",
                        function.name, compilerVersion())
                    .help("give the function another name");
    }
}

} // namespace

Rule shaderNotChecked() {
    return {.code = "S117",
            .name = "shader-not-checked",
            .severity = Severity::Note,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A shader could not be checked.",
            .inGame = "not known; try the pack in the game",
            .explanation = "It did not compile here, but uses something that vpfx-lint does not have: one of the "
                           "game's imports whose contents are not known, or an extension newer than the compiler in "
                           "this build. It may well compile in the game, so no error is claimed.",
            .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = mat2_rotate_z(0.4)[0].x;"},
                               {{tintFile, "in vec2 uv;", "#moj_import <minecraft:matrix.glsl>\nin vec2 uv;"}}),
            .check = checkShaderNotChecked};
}

} // namespace vpfx::rules
