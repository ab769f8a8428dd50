#include "core/port/steps.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// `run` runs the author's `main` at `corner`.
std::vector<std::string> linesForQuad(const ShaderJob& job, const std::string& corner, const std::string& run,
                                      ShaderDraft& draft) {
    const Dimensions& size = job.pass.size;
    const std::string reach = draft.freshName("reach");
    const std::string place = job.varyings.onQuad.empty() ? draft.freshName("onQuad") : job.varyings.onQuad;
    std::vector<std::string> atStart{corner + " = vec2(0.0, 0.0);", run};
    std::vector<std::string> atRight{corner + " = vec2(1.0, 0.0);", run};
    std::vector<std::string> atTop{corner + " = vec2(0.0, 1.0);", run};
    // Gives the names of its value at the first corner, and of its step to the second.
    const auto follow = [&](const std::string& value, const glsl::Type& type, const std::string& stem) {
        const std::array names{draft.freshName(stem + "Start"), draft.freshName(stem + "Across")};
        atStart.push_back(fmt::format("{} = {};", declarationText(type, names[0]), value));
        atRight.push_back(fmt::format("{} = {} - {};", declarationText(type, names[1]), value, names[0]));
        return names;
    };

    atTop.push_back(fmt::format("vec2 {} = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;", reach));
    std::string onQuad =
        size.fillsTarget() ? reach : fmt::format("{} * {} / {}", reach, size.targetGlsl(), size.glsl());
    if (job.varyings.corners.movesQuad) {
        const std::string position = "gl_Position.xy / gl_Position.w";
        const auto [start, across] = follow(position, vec2Type, "position");
        onQuad =
            fmt::format("inverse(mat2({0}, {1} - {2})) * ({3} * 2.0 - 1.0 - {2})", across, position, start, onQuad);
    }
    atTop.push_back(fmt::format("{}{} = {};", job.varyings.onQuad.empty() ? "vec2 " : "", place, onQuad));
    atTop.push_back(fmt::format("gl_Position = vec4({} * 2.0 - 1.0, 0.0, 1.0);", reach));

    for (const PortedVarying& varying : job.varyings.ported) {
        if (!varying.isInterpolated())
            continue;
        const std::string name = freeNameFor(varying.name, job.profile);
        for (const PortedVarying::Piece& piece : varying.pieces()) {
            const auto [start, across] = follow(name + piece.index, piece.type, name + piece.suffix);
            atTop.push_back(fmt::format("{0} = {1} + {2} * {3}.x + ({0} - {1}) * {3}.y;", name + piece.index, start,
                                        across, place));
        }
    }
    for (const std::vector<std::string>* lines : {&atRight, &atTop})
        atStart.insert(atStart.end(), lines->begin(), lines->end());
    return atStart;
}

std::string gapOfFourthCorner(const Varyings& varyings) {
    std::vector<std::string> twisted;
    for (const std::string& name : varyings.corners.twisted)
        if (name == "gl_Position" ||
            anyOf(varyings.ported, [&](const PortedVarying& one) { return one.name == name && one.isInterpolated(); }))
            twisted.push_back(quote(name));
    if (twisted.empty())
        return "";
    return fmt::format("VPFX works out {} at three corners of the screen, and the host at four, so the picture may be "
                       "skewed. Work that out in the fragment shader",
                       join(twisted, ", "));
}

} // namespace

NewMain newVertexMain(const ShaderJob& job, ValueWriter& values, ShaderDraft& draft) {
    const CornerUse& use = job.varyings.corners;
    const bool needsQuad = use.readsCorner && (use.isBent || use.movesQuad || !job.pass.size.fillsTarget());
    std::vector<std::string> copies = job.varyings.pieceCopies(job.stage, job.profile);
    if (job.isWhole() && !job.varyings.onTarget.empty())
        copies.push_back(job.varyings.onTarget + " = gl_Position.xy / gl_Position.w * 0.5 + 0.5;");
    NewMain main;
    if (needsQuad || !copies.empty())
        main.oldMain = draft.freshName("atCorner");
    std::vector<std::string> lines{main.oldMain + "();"};
    if (needsQuad) {
        main.globals = fmt::format("vec2 {};\n", values.write(Expression::Corner));
        main.gap = gapOfFourthCorner(job.varyings);
        main.text = "// The code above is for the corners of a quad, and VPFX draws one triangle that reaches past the "
                    "screen.\n"
                    "// So it is run at three of those corners, and each result is carried on in a straight line.\n";
        lines = linesForQuad(job, values.corner, lines[0], draft);
    } else if (!values.corner.empty()) {
        main.globals =
            fmt::format("vec2 {} = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; // one triangle covers the screen\n",
                        values.corner);
    }
    lines.insert(lines.end(), copies.begin(), copies.end());
    main.text += main.oldMain.empty() ? "" : mainWith(lines);
    return main;
}

} // namespace vpfx::port
