#include "core/port/steps.hpp"
#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

bool isNamedLike(std::string_view name, std::initializer_list<std::string_view> parts) {
    return anyOf(parts, [folded = lower(name)](std::string_view part) { return contains(folded, part); });
}

/// A shader that does so is given its quad from 0 to 1, and others from -1 to 1.
bool doublesPosition(const glsl::Unit& unit) {
    return anyOf(unit.nodes, [](const glsl::Node& node) {
        return node.is(glsl::Node::Assign, "=") && node[0].text == "gl_Position" &&
               anyNode(node, [](const glsl::Node& part) { return glsl::uniformValue(part) == 2; });
    });
}

/// Whether the host sets no uniform but those that its reader lists, so that OpenGL's rules decide the rest.
bool knowsAllUniforms(Host host) {
    return host == Host::Libretro || host == Host::Isf || host == Host::Minecraft;
}

/// What takes a variable's declaration's place: no parts for nothing, and `nullopt` to leave it.
using Replacement = std::optional<std::vector<TextEdits::Part>>;
const Replacement goes = std::vector<TextEdits::Part>();

class DeclarationPorter {
public:
    DeclarationPorter(const ShaderJob& job, ValueWriter& values, ShaderDraft& draft)
        : job_(job), values_(values), draft_(draft) {}

    void port(const Declaration& declaration) {
        // Only the game's own post effects fill a block that VPFX does not.
        const bool isFilled = job_.pass.host == Host::Minecraft && declaration.block != globalsBlock;
        const bool stays = !declaration.block.empty() && !isFilled;
        std::string_view storage = declaration.keyword.text;
        if (declaration.storage == Declaration::Varying) {
            storage = job_.stage == Stage::Vertex ? "out" : "in";
            draft_.explain("varying", "is " + quote(storage));
        }
        std::vector<TextEdits::Part> parts;
        bool isChanged = false;
        for (const Declaration::Variable& variable : declaration.variables) {
            Replacement line = stays ? std::nullopt : portVariable(declaration.storage, variable);
            isChanged = isChanged || line;
            if (!line) {
                draft_.variables.emplace(variable.name.text, variable.name.text);
                line = {fmt::format("{}{} {} {}{};", declaration.isFlat ? "flat " : "", storage, variable.writtenType,
                                    variable.name.text, variable.brackets)};
            }
            if (!parts.empty() && !line->empty())
                parts.emplace_back("\n");
            parts.insert(parts.end(), line->begin(), line->end());
        }
        if (!isChanged)
            return draft_.edits.replace(declaration.keyword.spelling(), std::string(storage));
        if (parts.empty())
            return draft_.edits.remove(declaration.whole);
        const std::string_view rest =
            Span{declaration.whole.end, nextLine(job_.shader.text, declaration.whole.end)}.of(job_.shader.text);
        if (contains(std::get<std::string>(parts.back()), "//") && !trim(rest).empty())
            parts.emplace_back("\n");
        draft_.edits.rewrite(declaration.whole, std::move(parts));
    }

private:
    Replacement portVariable(Declaration::Storage storage, const Declaration::Variable& variable) {
        if (storage == Declaration::Uniform)
            return portUniform(variable);
        const bool isAttribute =
            storage == Declaration::Attribute || (storage == Declaration::In && job_.stage == Stage::Vertex);
        return isAttribute ? portAttribute(variable) : portVarying(variable);
    }

    Replacement portUniform(const Declaration::Variable& variable) {
        const std::string_view name = variable.name.text;
        if (job_.readings.contains(name)) {
            if (!job_.isWhole() && job_.accessTo(name).sampler == name)
                return std::nullopt;
            if (job_.shader.useOf(name) == Liveness::None)
                draft_.explain(name, "is not used, and goes");
            return goes;
        }
        const glsl::Type declared = job_.shader.typeOf(variable);
        const auto value = job_.values.find(name);
        const bool fits = value != job_.values.end() && (value->second.type.rows > 1) == (declared.rows > 1) &&
                          value->second.type.columns == declared.columns;
        return fits ? takeValue(variable, value->second) : standIn(variable);
    }

    Replacement portVarying(const Declaration::Variable& variable) {
        const std::string_view name = variable.name.text;
        if (const auto supplied = job_.varyings.supplied.find(name); supplied != job_.varyings.supplied.end())
            return takeValue(variable, supplied->second);
        if (name == job_.varyings.onTarget && job_.stage == Stage::Fragment && job_.shader.spells("gl_FragCoord")) {
            values_.inputs.emplace(name); // at the top, where `gl_FragCoord` is made of it
            return goes;
        }
        if (!job_.isWhole() || !anyOf(job_.varyings.ported, [&](const PortedVarying& one) { return one.name == name; }))
            return std::nullopt;
        draft_.variables.emplace(name, freeNameFor(name, job_.profile));
        return goes;
    }

    Replacement portAttribute(const Declaration::Variable& variable) {
        const std::string_view name = variable.name.text;
        if (const auto value = job_.values.find(name); value != job_.values.end())
            return takeValue(variable, value->second);
        const bool isPosition = isNamedLike(name, {"pos", "vert"});
        const bool isCoordinate = isNamedLike(name, {"coord", "uv"}) || isUsualCoordinate(name);
        if (job_.shader.typeOf(variable).rows < 2 || (!isPosition && !isCoordinate) || knowsAllUniforms(job_.pass.host))
            return standIn(variable);
        const bool isFromZero = !isPosition || job_.pass.host == Host::Iris || doublesPosition(job_.shader.unit());
        return takeValue(variable, {Expression::of(isFromZero ? "@corner" : "(@corner * 2.0 - 1.0)"), vec2Type});
    }

    Replacement takeValue(const Declaration::Variable& variable, const Value& value) {
        const std::string_view name = variable.name.text;
        const bool isPreludes = job_.profile.prelude.names.contains(name);
        values_.declare(name, value, job_.shader.typeOf(variable));
        if (isPreludes && value.code == std::string(name))
            draft_.explain(name, "is built in, and needs no declaration");
        else if (job_.shader.useOf(name) == Liveness::None)
            draft_.explain(name, "is not used, and goes");
        if (!job_.shader.ownsGlobally(name) || isPreludes || values_.spell(name) == name)
            return goes;
        // Another branch has a name of its own like this one, so the uses cannot be told apart.
        return {{fmt::format("{} {} = {};", variable.writtenType, name, values_.spell(name))}};
    }

    Replacement standIn(const Declaration::Variable& variable) {
        const std::string_view name = variable.name.text;
        const bool isUsed = job_.shader.mentions(name);
        draft_.explain(name, isUsed ? "" : "is not used, and goes");
        if (!isUsed)
            return goes;
        const glsl::Type type = job_.shader.typeOf(variable);
        const Host host = job_.pass.host;
        // Where nothing is known of the host, 1 is harmless as a factor, a divisor or a size, and 0 as an offset.
        const bool isFactor =
            type.columns > 1 ||
            (type.length == 0 && !isNamedLike(name, {"offset", "add", "bias", "angle", "pos", "mouse"}));
        const std::string filler = filledWith(isFactor && !knowsAllUniforms(host) && host != Host::Iris, type);
        const bool hasValue = variable.initialiser || !filler.empty();
        const bool isExact = hasValue && (knowsAllUniforms(host) || (host == Host::Iris && variable.initialiser));
        const std::string mark =
            isExact ? ""
                    : draft_.notes.mark(
                          fmt::format("a stand-in, because VPFX has nothing like {}. Give it the value that you want",
                                      quote(name)),
                          job_.shader.useOf(name));
        const bool isSetting = job_.values.contains(name) && !job_.effect.parameters.empty();
        const std::string& newName =
            draft_.variables.emplace(name, isSetting ? ownNameFor(name) : freeNameFor(name, job_.profile))
                .first->second;
        const std::string declared = fmt::format("{} {}{}", variable.writtenType, newName, variable.brackets);
        if (!hasValue)
            return {{declared + ';' + mark}};
        return {{"const " + declared + " = ", variable.initialiser ? TextEdits::Part(*variable.initialiser) : filler,
                 ';' + mark}};
    }

    const ShaderJob& job_;
    ValueWriter& values_;
    ShaderDraft& draft_;
};

/// Both stages declare the same ones, in the same order.
std::string varyingDeclarations(const ShaderJob& job, const Variables& variables) {
    const std::string_view direction = job.stage == Stage::Vertex ? "out" : "in";
    std::string lines = job.varyings.onQuad.empty() ? "" : fmt::format("{} vec2 {};\n", direction, job.varyings.onQuad);
    for (const PortedVarying& varying : job.varyings.ported) {
        const auto name = variables.find(varying.name);
        const std::string qualifiers = fmt::format("{}{}", varying.isFlat ? "flat " : "", direction);
        if (name == variables.end())
            continue;
        if (varying.isPassed && !varying.isSplit)
            lines += fmt::format("{} {};\n", qualifiers, declarationText(varying.type, name->second));
        else if (job.shader.mentions(varying.name))
            lines += declarationText(varying.type, name->second) + ";\n";
        if (varying.isSplit)
            for (const PortedVarying::Piece& piece : varying.pieces())
                lines += fmt::format("{} {};\n", qualifiers, declarationText(piece.type, name->second + piece.suffix));
    }
    return lines;
}

} // namespace

std::string portDeclarations(const ShaderJob& job, ValueWriter& values, ShaderDraft& draft) {
    for (const Declaration& declaration : job.shader.declarations)
        if (!declaration.hasInstanceName && (declaration.storage != Declaration::Out || job.stage == Stage::Vertex))
            DeclarationPorter(job, values, draft).port(declaration);
    return job.isWhole() ? varyingDeclarations(job, draft.variables) : "";
}

} // namespace vpfx::port
