#include "rules/support/resource_pack.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

bool isCulled(const Facts& facts, const Link& link) {
    if (const std::optional<ScreenTriangle>& triangle = link.vertex->triangle)
        return triangle->isClockwise && !triangle->isEmpty;
    return facts.deepResult && link.pass->index < facts.deepResult->costs.size() &&
           facts.deepResult->costs[link.pass->index].isCulled;
}

void checkTriangleCulled(const Facts& facts, Sink& out) {
    for (const Link& link : facts.links()) {
        if (!link.vertex || !link.pass->isRun || !isCulled(facts, link))
            continue;
        Finding& finding = out.add(link.vertex->declarationOf("gl_Position"),
                                   "the corners of this triangle go round clockwise, so the game does not draw it")
                               .about(link.vertex)
                               .related(link.pass->shader(Stage::Vertex).place, "used here")
                               .foldAtPlace()
                               .help("swap two corners, so that they are (-1, -1), (3, -1) and (-1, 3) in this order; "
                                     "to flip the picture, flip `texCoord`");
        replaceFaultsSeenIn(spoilsPicture(finding).replaces(Code::G105).replaces(Code::M110), facts, *link.pass);
    }
}

} // namespace

Rule triangleCulled() {
    return {.code = "M115",
            .name = "triangle-culled",
            .severity = Severity::Warning,
            .formats = onlyMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A pass's triangle is culled.",
            .inGame = "the pass draws nothing, with no message",
            .explanation = "The game draws only triangles whose corners go round anticlockwise, with y up: (-1, -1), "
                           "(3, -1), (-1, 3). Swapping x and y, or flipping one of them in `gl_Position`, turns the "
                           "triangle over. To flip the picture, flip `texCoord`.",
            .example = resourcePack(
                {cornersFile, "gl_VertexIndex & 1, gl_VertexIndex >> 1", "gl_VertexIndex >> 1, gl_VertexIndex & 1"}),
            .check = checkTriangleCulled};
}

} // namespace vpfx::rules
