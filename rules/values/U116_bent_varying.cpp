#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// Reading a target or the scene does the same by itself.
bool clampsToImage(const glsl::Node& node) {
    return node.calls("clamp") && uniformValue(node[1]) == 0 && uniformValue(node[2]) == 1;
}

void checkBentVarying(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::BentVarying)) {
        const Culprit clamp = culpritAt(facts, flaw->site);
        Finding* finding = findings.add(
            clamp, *flaw,
            fmt::format(
                "{} turns {} into {} at a corner of the triangle that lies off the screen, which bends the value "
                "all over the screen",
                quote(clamp.name()), numberInMessage(flaw->operands.at(0)), numberInMessage(flaw->operands.at(1))));
        if (!finding)
            continue;
        finding->cause("U116", &clamp.shader)
            .help("move {} into the fragment shader; or leave it out, since reading a target clamps by itself",
                  quote(clamp.name()));
        if (!clampsToImage(clamp.node))
            continue;
        const glsl::Node& value = clamp.node[0];
        const bool standsAlone =
            clamp.node.parent->kind == glsl::Node::Variable || clamp.node.parent->kind == glsl::Node::Assign;
        const std::string text = clamp.shader.unit->spell(value);
        if (const std::optional<Edit> edit = replaced(clamp.shader, clamp.node, standsAlone ? text : '(' + text + ')'))
            finding->fix("leave out the `clamp`", {*edit}, Safety::Unsafe);
    }
}

} // namespace

Rule bentVarying() {
    return {.code = "U116",
            .name = "bent-varying",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A varying is clamped at a corner of the triangle that lies off the screen.",
            .inGame = "the value is squeezed across the whole screen, so a picture that is read with it is stretched",
            .explanation = "Found by `--deep`. A pass draws one triangle, at whose far corners the coordinates are 2. "
                           "A varying is worked out only at the three corners, and blended between them. So `clamp`, "
                           "`min` or `max` in a vertex shader does not cut it off at the screen's edge, as it does on "
                           "the four corners that other programs draw.",
            .example = onePass({vertexFile, "0.0, 1.0);\n", "0.0, 1.0);\n    uv = clamp(uv, 0.0, 1.0);\n"}),
            .check = checkBentVarying};
}

} // namespace vpfx::rules
