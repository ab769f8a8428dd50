#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

/// What a resource pack's pass needs of the game, and is not known here.
void checkUnknownParts(const Link& link, Sink& out) {
    for (const ShaderReference& shader : link.pass->shaders)
        if (shader.mayBeGames)
            out.add(shader.place, "this pass was not checked: vpfx-lint does not know whether the game has {}",
                    quote(shader.text))
                .cause("unknown " + shader.fileName)
                .help("to have it checked, put a shader of your own in the pack");
    for (const Binding& binding : link.bindings)
        if (binding.source == Binding::Unknown)
            out.add(binding.shader->declarationOf(binding.resource->name),
                    "this shader was not run: vpfx-lint does not know what the game puts in {}",
                    quote(binding.resource->name))
                .help("to have it run, do without that block, which a pass is not given from 26.3 on");
    if (link.vertex && link.vertex->prepared.mayHaveMore && !link.stages.unmatched.empty())
        out.add(link.vertex->place(),
                "this pass was not run: vpfx-lint does not know whether the game's shader gives {}",
                quote(link.stages.unmatched.front()->name))
            .help("to have it run, work that out in the fragment shader, or in a vertex shader of your own");
}

void checkShaderNotChecked(const Facts& facts, Sink& out) {
    if (isResourcePack(facts))
        for (const Link& link : facts.links())
            checkUnknownParts(link, out);
    const Profile& profile = facts.pack.profile;
    for (const Shader& shader : facts.shaders.used) {
        if (shader.unknownCode && shader.errors.empty())
            out.add(*shader.unknownCode, "{} was not checked: it needs code that vpfx-lint does not have",
                    quote(shader.file.name()))
                .help("to have it checked, do without this line; for example, write the functions that you need in the "
                      "pack");
        for (const glsl::Symbol& function : shader.unit->symbols)
            if (function.kind == glsl::Symbol::Function && function.isDeclared() &&
                has(profile.takenFunctions, function.name) && shader.reflection() && compilerIsOlder(profile) &&
                !profile.isCompiledByDriver)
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
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A shader could not be checked.",
            .inGame = "not known; try the pack in the game",
            .explanation =
                "It did not compile here, but uses something that vpfx-lint does not have: one of the "
                "game's imports or shaders whose contents are not known, or an extension newer than the compiler in "
                "this build. It may well compile in the game, so no error is claimed.",
            .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = mat2_rotate_z(0.4)[0].x;"},
                               {{tintFile, "in vec2 uv;", "#moj_import <minecraft:matrix.glsl>\nin vec2 uv;"}}),
            .check = checkShaderNotChecked};
}

} // namespace vpfx::rules
