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

/// Whether it keeps only what is left of its argument after many whole periods.
bool repeats(const glsl::Node& call) {
    return call.calls("fract") || call.calls("mod") || call.calls("sin") || call.calls("cos");
}

/// The built-in value that is the large number, as the shader names it; empty if there is none.
std::string largeBuiltinOf(const Facts& facts, const Flaw& flaw) {
    if (isResourcePack(facts))
        return flaw.builtin == "CameraPos" ? "CameraBlockPos" : "";
    return flaw.builtin.empty() ? "" : "vpfx_" + flaw.builtin;
}

std::string helpFor(const Flaw& flaw, std::string_view builtin) {
    if (builtin == "CameraBlockPos")
        return "work with positions relative to the camera, and add `vec3(CameraBlockPos & 1023)` for a pattern that "
               "stays put";
    if (builtin.empty())
        return "keep that number small: `clamp` it, or subtract its large part before the pixel's place is added";
    if (flaw.builtin == "CameraPos")
        return "work with positions relative to the camera, and add `mod(vpfx_CameraPos, 1024.0)` for a pattern that "
               "stays put";
    if (flaw.builtin == "FrameIndex")
        return "wrap it before adding it: `mod(vpfx_FrameIndex, 1024.0)`";
    const std::string wrap = fmt::format(
        "wrap it at a whole number of the effect's periods before adding it: `mod(vpfx_{}, 6.2831853)`", flaw.builtin);
    return flaw.builtin == "GameTime"
               ? wrap + ". On an old server it moves in steps of 2, so use it only for slow changes"
               : wrap;
}

/// The operand of a sum that is the larger, as it is written; empty where the sum is a step of a function.
std::string largerOperandOf(const Culprit& sum, const Flaw& flaw) {
    const bool isOperator = sum.node.kind == glsl::Node::Binary || sum.node.kind == glsl::Node::Assign;
    if (!isOperator || flaw.operands.size() != 2 || (sum.name() != "+" && sum.name() != "-"))
        return "";
    return briefly(sum.shader, sum.node[std::abs(flaw.operands[0]) > std::abs(flaw.operands[1]) ? 0 : 1], "it");
}

void reportLargeNumber(const Facts& facts, const Flaw& flaw, ValueFindings& findings) {
    const Culprit sum = culpritAt(facts, flaw.site);
    std::string message = describe(Fault::Precision, sum, flaw.operands);
    const std::string builtin = largeBuiltinOf(facts, flaw);
    if (!builtin.empty())
        message = fmt::format("`{}` reaches {:.0f}, and {}", builtin, flaw.builtinSize, message);
    else if (const std::string operand = largerOperandOf(sum, flaw); !operand.empty())
        message = fmt::format("`{}` is very large, and {}", operand, message);
    if (Finding* finding = findings.add(sum, flaw, message)) {
        finding->helpText(helpFor(flaw, builtin));
        if (builtin.empty())
            finding->inGame("the effect turns to blocks");
    }
}

void checkLostDigits(const Facts& facts, Sink& out) {
    if (!facts.deepResult)
        return;
    ValueFindings findings(facts, out);
    std::map<const Shader*, Sines> sinesIn;
    eachNode(facts, out, {glsl::Node::Call}, [&](const Shader& shader, const glsl::Node& node) {
        if (!repeats(node) || !canRun(node))
            return;
        out.spend(node.last - node.first);
        Sines& sines = sinesIn.try_emplace(&shader, out.flowOf(shader), sineOf).first->second;
        const auto showsAsNoise = [&](const glsl::Node& part) {
            return magnifiesSine(part, sines) && !has(facts.deepResult->unseenHashes, siteOf(facts, shader, part));
        };
        if (!anyNode(node[0], showsAsNoise))
            return;
        if (Finding* finding = findings.add(
                {shader, node}, "this noise is made of the last digits of a sine, which differ from GPU to GPU"))
            finding->foldInFile()
                .help("mix whole numbers instead, as the noise recipe in the cookbook does")
                .inGame("each GPU draws other noise, and some draw stripes");
    });
    for (const Flaw* flaw : flawsOf(facts, Flaw::LostDigits))
        reportLargeNumber(facts, *flaw, findings);
}

} // namespace

Rule lostDigits() {
    return {.code = "U111",
            .name = "lost-digits",
            .severity = Severity::Note,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "The picture hangs on digits that GPUs do not keep.",
            .inGame = "it looks right in a new world, and turns to blocks after hours of play, on an old server or far "
                      "from the origin",
            .explanation =
                "Found by `--deep`. A float has about seven digits. `vpfx_Time` reaches 36,000 after ten hours, "
                "`vpfx_GameTime` thirty million on a year-old server, and a position millions; added to those, "
                "a pixel's step is lost. `fract(sin(x) * 43758.5)` keeps only digits on which GPUs differ. It is "
                "not reported where the picture stays the same without it.",
            .example = onePass(
                {tintFile, "mod(vpfx_Time, 6.2831853)", "vpfx_GameTime"},
                {{tintFile, "warmth = 0.9", "warmth = 0.9 + 0.1 * sin(uv.x * 40.0 + mod(vpfx_Time, 6.2831853))"}}),
            .check = checkLostDigits};
}

} // namespace vpfx::rules
