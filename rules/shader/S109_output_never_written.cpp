#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkOutputNeverWritten(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        const Reflection* reflection = shader.reflection();
        if (!reflection)
            continue;
        if (shader.stage == Stage::Vertex) {
            if (!reflection->writesPosition)
                out.add(shader.declarationOf("main"), "this vertex shader never sets `gl_Position`")
                    .help("add `gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);`");
        } else if (reflection->outputs.empty()) {
            out.add(shader.declarationOf("main"), "this fragment shader has no output")
                .help("declare `out vec4 result;`, and set it in `main`");
        } else if (const Varying& output = reflection->outputs.front(); !output.written) {
            out.add(shader.declarationOf(output.name), "the output {} is never written", quote(output.name))
                .replaces(Code::U101, &shader)
                .help("set it in `main`, without a type in front: `{} = ...;`", output.name);
        } else if (!output.isFloat) {
            out.add(shader.declarationOf(output.name), "the output {} is `{}`, but a target takes colours",
                    quote(output.name), output.type)
                .help("make it a `vec4`");
        }
    }
}

} // namespace

Rule outputNeverWritten() {
    return {.code = "S109",
            .name = "output-never-written",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The fragment output or `gl_Position` is never written.",
            .inGame = "the whole picture is undefined",
            .explanation = "A vertex shader must set `gl_Position`, and a fragment shader must set its `out vec4`. A "
                           "common slip is to declare a local variable of the same name.",
            .example = onePass({tintFile, "    result = texture", "    vec4 result = texture"}),
            .check = checkOutputNeverWritten,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
