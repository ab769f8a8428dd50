#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkVertexIncludeFails(const Facts& facts, Sink& out) {
    checkIncludes(facts, out, Stage::Vertex);
}

} // namespace

Rule vertexIncludeFails() {
    return {.code = "S004",
            .name = "vertex-include-fails",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An `#include` of a vertex shader cannot be expanded.",
            .inGame = notLoaded,
            .explanation = "The mod expands `#include \"path\"` as plain text, even inside `/* */` or `#if 0`. A path "
                           "that starts with `shaders/` is taken from the pack's root, and any other from the "
                           "including file's folder. The message names the I code that says what went wrong.",
            .example = onePass({vertexFile, "out vec2 uv;", "#include \"corners.glsl\"\nout vec2 uv;"}),
            .check = checkVertexIncludeFails};
}

} // namespace vpfx::rules
