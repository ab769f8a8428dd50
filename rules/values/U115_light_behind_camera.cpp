#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

std::string_view wordsForLight(std::string_view builtin) {
    if (builtin == "SunPosition")
        return "the sun";
    return builtin == "MoonPosition" ? "the moon" : "the shadow light";
}

void checkLightBehindCamera(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::MirroredLight)) {
        const std::string message = fmt::format(
            "this projects {} to the screen while it is behind the camera, and its mirror image shows in the picture",
            wordsForLight(flaw->builtin));
        if (Finding* finding = findings.add(culpritAt(facts, flaw->site), *flaw, message))
            finding->cause("U115 of " + flaw->builtin, &facts.graph.passes[flaw->pass])
                .help("draw the effect only `if (vpfx_{0}.z < 0.0)`, or fade it out: multiply it by "
                      "`smoothstep(0.0, 30.0, -vpfx_{0}.z)`",
                      flaw->builtin);
    }
}

} // namespace

Rule lightBehindCamera() {
    return {
        .code = "U115",
        .name = "light-behind-camera",
        .severity = Severity::Warning,
        .formats = onlyVpfx,
        .hasFix = HasFix::Never,
        .summary = "The sun or the moon is projected to the screen while it is behind the camera.",
        .inGame = "a player who turns away from the light sees a second glow, or rays from nowhere",
        .explanation =
            "Found by `--deep`. Behind the camera w is negative, and dividing by it gives a place on the screen "
            "all the same. It is reported where that place moves pixels by more than 4 levels. The sun by night "
            "is left out, since its mirror image is then the moon.",
        .example = onePass(
            {tintFile, "if (clip.w > 0.001)", "if (vpfx_IsDay)"},
            {{tintFile, "    float warmth = 0.9;",
              "    float warmth = 0.9;\n    vec4 clip = vpfx_ProjectionMatrix * vec4(vpfx_SunPosition, 1.0);\n"
              "    if (clip.w > 0.001)\n        warmth -= exp(-3.0 * distance(uv, clip.xy / clip.w * 0.5 + 0.5));"}}),
        .check = checkLightBehindCamera};
}

} // namespace vpfx::rules
