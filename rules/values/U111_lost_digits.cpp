#include "core/glsl/inference.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

struct Sine {
    bool operator==(const Sine&) const = default;
};
using Sines = glsl::Inference<Sine>;

std::optional<Sine> sineOf(const glsl::Node& node, Sines& /*known*/) {
    return node.calls("sin") || node.calls("cos") ? std::optional(Sine{}) : std::nullopt;
}

/// A sine times a number so large that the fraction is made of its last digits.
bool magnifiesSine(const glsl::Node& node, Sines& sines) {
    const auto isLarge = [](const glsl::Node& factor) { return factor.value && std::abs((*factor.value)[0]) >= 1000; };
    return node.is(glsl::Node::Binary, "*") &&
           ((isLarge(node[1]) && sines.of(node[0])) || (isLarge(node[0]) && sines.of(node[1])));
}

void checkLostDigits(const Facts& facts, Sink& out) {
    if (!facts.exploration)
        return;
    ValueFindings findings(facts, out);
    std::map<const Shader*, Sines> sinesIn;
    eachNode(facts, out, [&](const Shader& shader, const glsl::Node& node) {
        if ((!node.calls("fract") && !node.calls("mod")) || !canRun(node))
            return;
        out.spend(node.last - node.first);
        Sines& sines = sinesIn.try_emplace(&shader, out.flowOf(shader), sineOf).first->second;
        if (!anyNode(node[0], [&](const glsl::Node& part) { return magnifiesSine(part, sines); }))
            return;
        if (Finding* finding = findings.add(
                {shader, node}, "this noise is made of the last digits of a sine, which differ from GPU to GPU"))
            finding->foldInFile()
                .help("mix whole numbers instead, as the noise recipe in the cookbook does")
                .inGame("each GPU draws other noise, and some draw stripes");
    });
    findings.addSightings({Fault::Precision}, [](Finding& finding, const Culprit&, const Sighting& sighting) {
        finding.help("{}", sighting.scene == "far" ? "work with positions relative to the camera, and add "
                                                     "`mod(vpfx_CameraPos, 1024.0)` for a pattern that stays put"
                                                   : "use `vpfx_Time`, and wrap it at a whole number of the effect's "
                                                     "periods before adding it: `mod(vpfx_Time, 6.2831853)`");
    });
}

} // namespace

Rule lostDigits() {
    return {
        .code = "U111",
        .name = "lost-digits",
        .severity = Severity::Note,
        .summary = "The picture hangs on digits that GPUs do not keep.",
        .inGame = "it looks right in a new world, and turns to blocks after hours of play, on an old server or far "
                  "from the origin",
        .explanation = "Found by `--deep`. A float has about seven digits. `vpfx_Time` reaches 36,000 after ten hours, "
                       "`vpfx_GameTime` thirty million on a year-old server, and a position millions; added to those, "
                       "a pixel's step is lost. `fract(sin(x) * 43758.5)` keeps only digits on which GPUs differ.",
        .example =
            onePass({tintFile, "mod(vpfx_Time, 6.2831853)", "vpfx_GameTime"},
                    {{tintFile, "warmth = 0.9", "warmth = 0.9 + 0.1 * sin(uv.x * 40.0 + mod(vpfx_Time, 6.2831853))"}},
                    {"--deep"}),
        .check = checkLostDigits};
}

} // namespace vpfx::rules
