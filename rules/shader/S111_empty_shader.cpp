#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkEmptyShader(const Facts& facts, Sink& out) {
    eachStageFile(facts, [&](const Shader& shader, bool used) {
        if (isBlank(shader.file.text()))
            out.add(shader.file.place(), "this shader is empty")
                .replaces(Code::S115, shader.file.place())
                .helpText(used ? "write the shader" : "write the shader, or delete the file until it is needed");
    });
}

} // namespace

Rule emptyShader() {
    return {.code = "S111",
            .name = "empty-shader",
            .severity = Severity::Error,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A `.vsh` or `.fsh` is empty.",
            .inGame = reloadFails,
            .explanation = "The game loads every shader of the pack, used or not, and treats an empty one as a "
                           "failure. From Minecraft 26.3, a resource pack's fails only if it is used.",
            .example = onePass({"shaders/todo.fsh", "No such file.", "\n", ExampleEdit::Write}),
            .check = checkEmptyShader,
            .mishap = Mishap::NotLoaded};
}

} // namespace vpfx::rules
