#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkOutOfRange(const Facts& facts, Sink& out) {
    ValueFindings(facts, out)
        .addSightings({Fault::Range}, [](Finding& finding, const SiteFinder::Found& found, const Sighting& sighting) {
            const bool hasNode = found.node && found.node->children.size() > 1;
            if (sighting.site.name == "[")
                finding.help("stop one sooner, or bound the index: `clamp({}, 0, {})`",
                             hasNode ? briefly(found.shader, (*found.node)[1]) : "i",
                             sighting.operands.empty() ? 0 : sighting.operands.back() - 1);
            else if (sighting.operands.size() == 3)
                finding.help("there are no mipmaps: read level 0");
            else
                finding.help("keep it inside: `clamp(at, ivec2(0), textureSize({}, 0) - 1)`; for a target of another "
                             "size, use `texture` with coordinates from 0 to 1",
                             hasNode ? briefly(found.shader, (*found.node)[0]) : "s");
        });
}

} // namespace

Rule outOfRange() {
    return {
        .code = "U105",
        .name = "out-of-range",
        .severity = Severity::Warning,
        .summary = "An index or a `texelFetch` is out of range.",
        .inGame = mayLookRight,
        .explanation =
            "Found by `--deep`. Past the end of an array, a vector or an image, one GPU gives zero, another the last "
            "element, and a third whatever lies there. `texture` is safe at any coordinate; `texelFetch` is not.",
        .example = onePass({tintFile, "uv.x * 2.0", "uv.x * 3.0"},
                           {{tintFile, "float warmth = 0.9;",
                             "float levels[2] = float[](0.8, 0.9);\n    float warmth = levels[int(uv.x * 2.0)];"}},
                           {"--deep"}),
        .check = checkOutOfRange};
}

} // namespace vpfx::rules
