#include "rules/support/common.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkFragmentShaderNotFound(const Facts& facts, Sink& out) {
    checkShaderFiles(facts, out, Stage::Fragment);
}

} // namespace

Rule fragmentShaderNotFound() {
    return {.code = "S002",
            .name = "fragment-shader-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass's fragment shader is not in the pack.",
            .inGame = notLoaded,
            .explanation = "`my_pack:post/blur` stands for the file `shaders/post/blur.fsh`, in exactly that case. The "
                           "reference has no extension, and the file's is `.fsh`, not `.frag`.",
            .example = onePass({graphFile, R"("demo:tint")", R"("demo:Tint")"}),
            .check = checkFragmentShaderNotFound};
}

} // namespace vpfx::rules
