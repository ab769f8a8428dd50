#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void adviseOnIndex(Finding& finding, const Shader& shader, const glsl::Node& element, double count) {
    const std::string index = briefly(shader, element[1], "i");
    finding.help("stop one sooner, or bound the index: write `{}[{}]`", asOperand(shader, element[0], "list"),
                 element[1].type.base == glsl::Type::Uint ? fmt::format("min({}, {}u)", index, count - 1)
                                                          : fmt::format("clamp({}, 0, {})", index, count - 1));
}

void adviseOnFetch(Finding& finding, const Shader& shader, const glsl::Node& fetch, const SeenFault& seenFault) {
    const std::string sampler = briefly(shader, fetch[0], "image");
    std::string texel = briefly(shader, fetch[1], "texel");
    if (fetch.calls("texelFetchOffset"))
        texel = asOperand(shader, fetch[1], "texel") + " + " + asOperand(shader, fetch[3], "offset");
    if (const bool isOfLevel = seenFault.operands.size() == 3; isOfLevel)
        finding.help("there are no mipmaps: write `texelFetch({}, {}, 0)`", sampler, texel);
    finding.help("keep it inside: write `texelFetch({0}, clamp({1}, ivec2(0), textureSize({0}, 0) - 1), 0)`; for a "
                 "target of another size, use `texture` with coordinates from 0 to 1",
                 sampler, texel);
}

void checkOutOfRange(const Facts& facts, Sink& out) {
    ValueFindings(facts, out)
        .addSeenFaults({Fault::Range}, [](Finding& finding, const Culprit& culprit, const SeenFault& seenFault) {
            if (culprit.node.kind == glsl::Node::Index && !seenFault.operands.empty())
                adviseOnIndex(finding, culprit.shader, culprit.node, seenFault.operands.back());
            else if (culprit.node.calls("texelFetch") || culprit.node.calls("texelFetchOffset"))
                adviseOnFetch(finding, culprit.shader, culprit.node, seenFault);
            finding.help("bound the index or the texel with `clamp`");
        });
}

} // namespace

Rule outOfRange() {
    return {
        .code = "U105",
        .name = "out-of-range",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "An index or a `texelFetch` is out of range.",
        .inGame = mayLookRight,
        .explanation =
            "Found by `--deep`. Past the end of an array, a vector or an image, one GPU gives zero, another the last "
            "element, and a third whatever lies there. `texture` is safe at any coordinate; `texelFetch` is not.",
        .example = onePass({tintFile, "uv.x * 2.0", "uv.x * 3.0"},
                           {{tintFile, "float warmth = 0.9;",
                             "float levels[2] = float[](0.8, 0.9);\n    float warmth = levels[int(uv.x * 2.0)];"}}),
        .check = checkOutOfRange};
}

} // namespace vpfx::rules
