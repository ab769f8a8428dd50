#include "core/convert/quad_corners.hpp"

#include "core/port/glsl_text.hpp"
#include "core/port/value.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// Each output that is blended between corners, or each element of one that is a list, with its type.
std::vector<std::pair<std::string, glsl::Type>> blendedOutputsOf(const Shader& vertex) {
    std::vector<std::pair<std::string, glsl::Type>> outputs{{"gl_Position", vec4Type}};
    for (const glsl::Symbol* symbol : varyingsOf(vertex)) {
        const Varying* compiled = findVarying(vertex.reflection()->outputs, symbol->name);
        if (!compiled || compiled->isFlat || !compiled->isFloat)
            continue;
        if (symbol->type.length == 0)
            outputs.emplace_back(symbol->name, symbol->type);
        for (int element = 0; element < symbol->type.length; ++element)
            outputs.emplace_back(fmt::format("{}[{}]", symbol->name, element), symbol->type.element());
    }
    return outputs;
}

} // namespace

bool takesFarCorners(const Shader& vertex) {
    const auto mayBend = [](const glsl::LiveNode& live) {
        return has(std::array{glsl::Node::Call, glsl::Node::If, glsl::Node::Switch, glsl::Node::Index}, live.kind);
    };
    // By their words, since the text that is compiled has both for `Position`.
    const auto chooses = [](const Source* file) {
        return hasWord(file->text(), "gl_VertexID") || hasWord(file->text(), "?");
    };
    return !anyOf(vertex.unit->live, mayBend) && !anyOf(vertex.prepared.expansion.files, chooses);
}

std::string farCorner(const minecraft::Game& game) {
    return fmt::format("vec4(({0} & 1) * 2, ({0} >> 1) * 2, 0.0, 1.0)", game.advised.vertexIndex);
}

Additions triangleFromQuad(const Shader& vertex, const minecraft::Game& game) {
    const std::string_view index = game.advised.vertexIndex;
    Additions additions{.header = fmt::format("int {} = 0;\n", quadCornerNumber)};
    std::vector<std::string>& lines = additions.mainLines;
    const glsl::Symbol* position = vertex.unit->global("Position");
    const auto runAt = [&](const std::string& corner) {
        if (position)
            lines.push_back(fmt::format("Position = {};", converted(corner, vec4Type, position->type)));
        lines.push_back(fmt::format("{}();", oldMainName));
    };
    lines.emplace_back("// The game now draws one triangle, which reaches twice as far as the quad did.");
    runAt("vec4(0.0, 0.0, 0.0, 1.0)");
    lines.push_back(fmt::format("if ({} == 0) return;", index));
    const std::vector<std::pair<std::string, glsl::Type>> outputs = blendedOutputsOf(vertex);
    for (std::size_t at = 0; at < outputs.size(); ++at)
        lines.push_back(fmt::format("{} vpfx_first{} = {};", outputs[at].second.name(), at, outputs[at].first));
    lines.push_back(fmt::format("{} = {} == 1 ? 1 : 3;", quadCornerNumber, index));
    runAt(fmt::format("vec4({0} & 1, {0} >> 1, 0.0, 1.0)", index));
    for (std::size_t at = 0; at < outputs.size(); ++at)
        lines.push_back(fmt::format("{0} = 2.0 * {0} - vpfx_first{1};", outputs[at].first, at));
    return additions;
}

} // namespace vpfx::port
