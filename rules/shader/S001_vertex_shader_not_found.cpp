#include "rules/support/common.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkVertexShaderNotFound(const Facts& facts, Sink& out) {
    checkShaderFiles(facts, out, Stage::Vertex);
}

} // namespace

Rule vertexShaderNotFound() {
    return {.code = "S001",
            .name = "vertex-shader-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass's vertex shader is not in the pack.",
            .inGame = notLoaded,
            .explanation = "`my_pack:post/screen` stands for the file `shaders/post/screen.vsh`, in exactly that case. "
                           "A pack brings its own vertex shader, and cannot borrow the mod's.",
            .example = onePass({graphFile, R"("demo:screen")", R"("demo:fullscreen")"}),
            .check = checkVertexShaderNotFound};
}

} // namespace vpfx::rules
