#include "core/port/varyings.hpp"

#include "core/port/glsl_text.hpp"
#include "core/shader/screen_triangle.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

constexpr int mostPieces = 256;

/// Each name once. `direction` is `In` or `Out`.
std::vector<PortedVarying> varyingsIn(const ForeignShader& shader, Declaration::Storage direction) {
    std::vector<PortedVarying> found;
    std::set<std::string_view> seen;
    for (const Declaration& declaration : shader.declarations) {
        if (!declaration.block.empty() ||
            (declaration.storage != direction && declaration.storage != Declaration::Varying))
            continue;
        for (const Declaration::Variable& variable : declaration.variables)
            if (seen.insert(variable.name.text).second)
                found.push_back({std::string(variable.name.text), shader.typeOf(variable), declaration.isFlat});
    }
    return found;
}

bool canBeDeclaredAnew(const PortedVarying& varying) {
    return varying.type.base >= glsl::Type::Bool && varying.type.length >= 0 && varying.type.length <= mostPieces;
}

} // namespace

std::vector<PortedVarying::Piece> PortedVarying::pieces() const {
    std::vector<Piece> all{{"", "", {type.base, type.rows}}};
    for (const int count : {type.length, type.columns > 1 ? int{type.columns} : 0}) {
        if (count == 0)
            continue;
        std::vector<Piece> finer;
        for (const Piece& piece : all)
            for (int at = 0; at < count; ++at)
                finer.push_back(
                    {fmt::format("{}_{}", piece.suffix, at), fmt::format("{}[{}]", piece.index, at), piece.type});
        all = std::move(finer);
    }
    return all;
}

std::vector<std::string> Varyings::pieceCopies(Stage stage, const VpfxProfile& profile) const {
    std::vector<std::string> lines;
    for (const PortedVarying& varying : ported) {
        const std::string name = freeNameFor(varying.name, profile);
        if (varying.isSplit)
            for (const PortedVarying::Piece& piece : varying.pieces())
                lines.push_back(stage == Stage::Vertex
                                    ? fmt::format("{0}{1} = {0}{2};", name, piece.suffix, piece.index)
                                    : fmt::format("{0}{2} = {0}{1};", name, piece.suffix, piece.index));
    }
    return lines;
}

bool isUsualCoordinate(std::string_view name) {
    const std::string folded = replaceAll(lower(name), "_", "");
    constexpr auto prefixes =
        std::to_array<std::string_view>({"", "v", "f", "o", "in", "out", "frag", "screen", "pass"});
    constexpr auto stems = std::to_array<std::string_view>(
        {"texcoord", "texturecoord", "texturecoordinate", "coord", "uv", "tc", "st", "tex"});
    for (const std::string_view prefix : prefixes)
        for (const std::string_view stem : stems)
            for (const std::string_view suffix : {"", "s", "0"})
                if (folded == fmt::format("{}{}{}", prefix, stem, suffix))
                    return folded != "fragcoord";
    return false;
}

Varyings joinStages(const EffectPass& pass, const ForeignShader& vertex, const ForeignShader& fragment,
                    const Values& values) {
    const bool portsVertex = pass.vertex && pass.vertex->treatment == PortExtent::Whole;
    const bool portsFragment = pass.fragment.treatment == PortExtent::Whole;
    std::vector<PortedVarying> outputs = varyingsIn(vertex, Declaration::Out);
    const std::vector<PortedVarying> inputs = varyingsIn(fragment, Declaration::In);
    if (!portsVertex && !pass.size.fillsTarget())
        outputs.clear();

    Varyings joined;
    for (PortedVarying output : outputs) {
        const bool isTaken = anyOf(inputs, [&](const PortedVarying& input) { return input.name == output.name; });
        output.isPassed = isTaken && (!portsFragment || fragment.useOf(output.name) != Liveness::None);
        output.isSplit = output.isPassed && portsFragment && !output.type.isPlain();
        if (portsVertex && canBeDeclaredAnew(output))
            joined.ported.push_back(output);
        else if (portsVertex && vertex.useOf(output.name) == Liveness::Live)
            throw Failure("the varying {} is a struct or a very long list, which VPFX cannot pass on. Pass its parts "
                          "as vectors",
                          quote(output.name));
        if (!portsVertex && joined.coordinate.empty() && output.type == vec2Type)
            joined.coordinate = output.name;
    }

    if (portsVertex)
        joined.corners = cornerUseOf(vertex, values);
    if (joined.corners.movesQuad && portsFragment) {
        joined.onQuad = "onQuad";
        while (vertex.spells(joined.onQuad) || fragment.spells(joined.onQuad))
            joined.onQuad += '2';
    }

    std::vector<std::string> missing;
    for (const PortedVarying& input : inputs) {
        if ((pass.vertex || pass.mayGiveOtherVaryings) && anyOf(outputs, [&](const PortedVarying& one) {
                return one.name == input.name && (portsVertex || one.type == input.type);
            }))
            continue;
        const bool isOnlyOne = inputs.size() == 1 && input.type == vec2Type;
        if (const auto given = pass.varyings.find(input.name); given != pass.varyings.end())
            joined.supplied.insert(*given);
        else if (const auto known = values.find(input.name); known != values.end())
            joined.supplied.insert(*known);
        else if (pass.mayGiveOtherVaryings && input.type.isPlain() && input.type.rows > 1 &&
                 (isUsualCoordinate(input.name) || isOnlyOne))
            joined.supplied[input.name] = {Expression::PixelPlace, vec2Type};
        else if (fragment.useOf(input.name) == Liveness::Live)
            missing.push_back(quote(input.name));
        else
            joined.supplied[input.name] = {filledWith(false, input.type), input.type,
                                           fmt::format("no vertex shader gives {}, so it is 0", quote(input.name))};
    }
    if (!missing.empty() && portsFragment && portsVertex && !pass.origin)
        throw Failure("{} needs {} from its own vertex shader, which has no output of that name. Add it there, or "
                      "correct the name",
                      quote(baseName(pass.fragment.file)), join(missing, ", "));
    if (!missing.empty() && portsFragment)
        throw Failure("{} needs {} from its own vertex shader. Bring that vertex shader too: {}",
                      quote(baseName(pass.fragment.file)), join(missing, ", "),
                      pass.origin ? "put it in place of the pass's `.vsh`"
                                  : "put it beside the fragment shader, under the same name");
    return joined;
}

std::string placeOnTarget(const EffectPass& pass, const Varyings& joined, const ForeignShader& vertex,
                          const ForeignShader& fragment, const VpfxProfile& profile, const Limits& limits) {
    if (pass.vertex && pass.vertex->treatment != PortExtent::Whole) {
        const auto unit = glsl::read(replaceAll(vertex.text, "gl_VertexID", "gl_VertexIndex"), {}, profile, limits);
        const std::optional<ScreenTriangle> triangle = triangleOf(*unit);
        // To take only a later one of several outputs would wire it to the first.
        const bool canBeTaken = varyingsIn(vertex, Declaration::Out).size() == 1 ||
                                anyOf(varyingsIn(fragment, Declaration::In),
                                      [&](const PortedVarying& input) { return input.name == joined.coordinate; });
        return canBeTaken && triangle && triangle->screenPlaces.contains(joined.coordinate) ? joined.coordinate : "";
    }
    if (!joined.coordinate.empty())
        return joined.coordinate;
    std::size_t slots = joined.onQuad.empty() ? 0 : 1;
    for (const PortedVarying& varying : joined.ported)
        slots += varying.isPassed ? varying.pieces().size() : 0;
    if (slots >= profile.promisedVaryings)
        return "";
    return freeName("onTarget", [&](const std::string& name) { return vertex.spells(name) || fragment.spells(name); });
}

std::string plainVertexTextFor(const Varyings& varyings) {
    return replaceAll(plainVertexText, "texCoord", varyings.onTarget.empty() ? "texCoord" : varyings.onTarget);
}

} // namespace vpfx::port
