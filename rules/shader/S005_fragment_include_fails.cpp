#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkFragmentIncludeFails(const Facts& facts, Sink& out) {
    checkIncludes(facts, out, Stage::Fragment);
}

} // namespace

Rule fragmentIncludeFails() {
    return {.code = "S005",
            .name = "fragment-include-fails",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An `#include` of a fragment shader cannot be expanded.",
            .inGame = notLoaded,
            .explanation = "The mod expands `#include \"path\"` as plain text, even inside `/* */` or `#if 0`. A path "
                           "that starts with `shaders/` is taken from the pack's root, and any other from the "
                           "including file's folder. The message names the I code that says what went wrong.",
            .example = twoPass({finishFile, R"(#include "lib/tone.glsl")", R"(#include "lib/Tone.glsl")"}),
            .check = checkFragmentIncludeFails};
}

} // namespace vpfx::rules
