#include "core/convert/corner_drawing.hpp"

#include "core/port/effect.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

bool takesDerivatives(const Source* file) {
    return contains(file->text(), "dFd") || contains(file->text(), "fwidth");
}

} // namespace

std::string cornerSizeAt(double scale) {
    return fmt::format("vpfx_cornerSize({})", floatText(scale));
}

void drawInCorner(const Shader& shader, double scale, Additions& additions) {
    const std::string size = cornerSizeAt(scale);
    const std::string runOldMain = fmt::format("{}();", oldMainName);
    additions.needsCornerSize = true;
    if (shader.stage == Stage::Vertex) {
        additions.mainLines = {
            runOldMain, "// The game has no scaled targets, so this pass draws into a corner of a whole one.",
            fmt::format("gl_Position.xy = (gl_Position.xy + gl_Position.w) * {} / ScreenSize - gl_Position.w;", size)};
        return;
    }
    // A derivative needs the pixel beside the last one too.
    const std::string drawn =
        anyOf(shader.prepared.expansion.files, takesDerivatives) ? fmt::format("ceil({} / 2.0) * 2.0", size) : size;
    // In the header, since the author's text may give `gl_FragCoord` another meaning.
    additions.header += fmt::format("\n// This pass draws only a corner of its target.\nbool {}() {{\n"
                                    "    return any(greaterThan(gl_FragCoord.xy, {}));\n}}\n",
                                    cornerTestName, drawn);
    additions.mainLines = {fmt::format("if ({}()) discard;", cornerTestName), runOldMain};
}

} // namespace vpfx::port
