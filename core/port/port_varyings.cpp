#include "core/port/shader_porter.hpp"

namespace vpfx::port {

std::string ShaderPorter::vertexMain() {
    const CornerUse& use = job_.varyings.corners;
    const std::vector<std::string> copies = pieceCopies();
    if (use.readsCorner && (use.isBent || use.movesQuad || !job_.pass.size.fillsTarget())) {
        valueLines_.push_back(fmt::format("vec2 {};", placeholderText("corner")));
        std::vector<std::string> lines = linesForQuad();
        lines.insert(lines.end(), copies.begin(), copies.end());
        return "// The code above is for the corners of a quad, and VPFX draws one triangle that reaches past the "
               "screen.\n"
               "// So it is run at three of those corners, and each result is carried on in a straight line.\n" +
               mainWith(lines);
    }
    if (use.readsCorner || anyOf(job_.values, [&](const auto& value) {
            return contains(value.second.text, "@corner") && shader_.undeclared().contains(value.first);
        }))
        valueLines_.push_back(
            fmt::format("vec2 {} = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0; // one triangle covers the screen",
                        placeholderText("corner")));
    return copies.empty() ? "" : mainWith({renameMain() + "();", join(copies, "\n    ")});
}

std::vector<std::string> ShaderPorter::linesForQuad() {
    const CornerUse& use = job_.varyings.corners;
    const Dimensions& size = job_.pass.size;
    const std::string run = renameMain() + "();";
    const std::string reach = fresh("reach");
    const std::string place = job_.varyings.onQuad.empty() ? fresh("onQuad") : job_.varyings.onQuad;
    std::vector<std::string> atStart{corner_ + " = vec2(0.0, 0.0);", run};
    std::vector<std::string> atRight{corner_ + " = vec2(1.0, 0.0);", run};
    std::vector<std::string> atTop{corner_ + " = vec2(0.0, 1.0);", run};
    // Gives the names of its value at the first corner, and of its step to the second.
    const auto follow = [&](const std::string& value, const glsl::Type& type, const std::string& stem) {
        const std::array names{fresh(stem + "Start"), fresh(stem + "Across")};
        atStart.push_back(fmt::format("{} = {};", declarationText(type, names[0]), value));
        atRight.push_back(fmt::format("{} = {} - {};", declarationText(type, names[1]), value, names[0]));
        return names;
    };

    atTop.push_back(fmt::format("vec2 {} = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;", reach));
    std::string onQuad = size.fillsTarget()
                             ? reach
                             : fmt::format("{} * {} / {}", reach, Dimensions::scaled(size.scale()).glsl(), size.glsl());
    if (use.movesQuad) {
        const std::string position = "gl_Position.xy / gl_Position.w";
        const auto [start, across] = follow(position, typeCalled("vec2"), "position");
        onQuad =
            fmt::format("inverse(mat2({0}, {1} - {2})) * ({3} * 2.0 - 1.0 - {2})", across, position, start, onQuad);
    }
    atTop.push_back(fmt::format("{}{} = {};", job_.varyings.onQuad.empty() ? "vec2 " : "", place, onQuad));
    atTop.push_back(fmt::format("gl_Position = vec4({} * 2.0 - 1.0, 0.0, 1.0);", reach));

    std::vector<std::string> twisted;
    if (has(use.twisted, "gl_Position"))
        twisted.emplace_back("`gl_Position`");
    for (const PortedVarying& varying : job_.varyings.ported) {
        if (!varying.isPassed || varying.isFlat || varying.type.base != glsl::Type::Float)
            continue;
        const std::string name = freeNameFor(varying.name, job_.profile);
        for (const PortedVarying::Piece& piece : varying.pieces()) {
            const auto [start, across] = follow(name + piece.index, piece.type, name + piece.suffix);
            atTop.push_back(fmt::format("{0} = {1} + {2} * {3}.x + ({0} - {1}) * {3}.y;", name + piece.index, start,
                                        across, place));
        }
        if (has(use.twisted, varying.name))
            twisted.push_back(quote(varying.name));
    }
    if (!twisted.empty())
        gapLines_.emplace_back(trim(notes_.mark(fmt::format("VPFX works out {} at three corners of the screen, and the "
                                                            "host at four, so the picture may be skewed. Work "
                                                            "that out in the fragment shader",
                                                            join(twisted, ", ")))));
    for (const std::vector<std::string>* lines : {&atRight, &atTop})
        atStart.insert(atStart.end(), lines->begin(), lines->end());
    return atStart;
}

std::vector<std::string> ShaderPorter::pieceCopies() const {
    std::vector<std::string> lines;
    for (const PortedVarying& varying : job_.varyings.ported) {
        const std::string name = freeNameFor(varying.name, job_.profile);
        for (const PortedVarying::Piece& piece :
             varying.isSplit ? varying.pieces() : std::vector<PortedVarying::Piece>())
            lines.push_back(job_.stage == Stage::Vertex
                                ? fmt::format("{0}{1} = {0}{2};", name, piece.suffix, piece.index)
                                : fmt::format("{0}{2} = {0}{1};", name, piece.suffix, piece.index));
    }
    return lines;
}

std::string ShaderPorter::varyingDeclarations() const {
    std::string lines;
    if (needsCoordinate_ && !leftAlone_.contains(job_.varyings.coordinate))
        lines += fmt::format("in vec2 {};\n", job_.varyings.coordinate);
    if (!isWhole_)
        return lines;
    if (!job_.varyings.onQuad.empty())
        lines += fmt::format("{} vec2 {};\n", job_.stage == Stage::Vertex ? "out" : "in", job_.varyings.onQuad);
    for (const PortedVarying& varying : job_.varyings.ported) {
        const std::string name = freeNameFor(varying.name, job_.profile);
        const std::string qualifiers =
            fmt::format("{}{}", varying.isFlat ? "flat " : "", job_.stage == Stage::Vertex ? "out" : "in");
        if (!foreignNames_.contains(varying.name))
            continue;
        if (varying.isPassed && !varying.isSplit)
            lines += fmt::format("{} {};\n", qualifiers, declarationText(varying.type, name));
        else if (shader_.mentions(varying.name))
            lines += declarationText(varying.type, name) + ";\n";
        for (const PortedVarying::Piece& piece :
             varying.isSplit ? varying.pieces() : std::vector<PortedVarying::Piece>())
            lines += fmt::format("{} {};\n", qualifiers, declarationText(piece.type, name + piece.suffix));
    }
    return lines;
}

} // namespace vpfx::port
