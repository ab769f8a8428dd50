#include "core/port/shader_porter.hpp"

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

} // namespace

void ShaderPorter::portDeclaration(const Declaration& declaration) {
    if (edits_.covers(declaration.whole.begin))
        return;
    // Only the game's own post effects fill a block that VPFX does not.
    const bool isFilled =
        job_.pass.host == Host::Minecraft && declaration.block != globalsBlock && !declaration.hasInstanceName;
    if (!declaration.block.empty() && !isFilled) {
        for (const Declaration::Variable& member : declaration.variables)
            if (!declaration.hasInstanceName)
                leftAlone_.insert(member.name.text);
        return;
    }
    const std::string_view direction = job_.stage == Stage::Vertex ? "out" : "in";
    if (declaration.storage == Declaration::Varying)
        explain("varying", "is " + quote(direction));
    const std::string_view storage = declaration.storage == Declaration::Varying ? direction : declaration.keyword.text;
    std::vector<std::string> lines;
    bool isChanged = false;
    for (const Declaration::Variable& variable : declaration.variables) {
        const std::optional<std::string> line = portVariable(declaration, variable);
        isChanged = isChanged || line;
        if (!line) {
            leftAlone_.insert(variable.name.text);
            lines.push_back(fmt::format("{}{} {} {}{};", declaration.isFlat ? "flat " : "", storage, variable.type,
                                        variable.name.text, variable.brackets));
        } else if (!line->empty()) {
            lines.push_back(*line);
        }
    }
    const std::size_t end = declaration.whole.end;
    const std::string_view rest =
        Span{end, std::min(shader_.text.find('\n', end), shader_.text.size())}.of(shader_.text);
    if (!isChanged)
        edits_.replace(declaration.keyword.spelling(), std::string(storage));
    else if (lines.empty())
        edits_.remove(declaration.whole);
    else
        edits_.replace(declaration.whole,
                       join(lines, "\n") + (contains(lines.back(), "//") && !trim(rest).empty() ? "\n" : ""));
}

std::optional<std::string> ShaderPorter::portVariable(const Declaration& declaration,
                                                      const Declaration::Variable& variable) {
    const bool isVertex = job_.stage == Stage::Vertex;
    switch (declaration.storage) {
    case Declaration::Uniform: return portUniform(variable);
    case Declaration::Attribute: return portAttribute(variable);
    case Declaration::In: return isVertex ? portAttribute(variable) : portVarying(variable);
    case Declaration::Out: return isVertex ? portVarying(variable) : std::nullopt;
    case Declaration::Varying: break;
    }
    return portVarying(variable);
}

std::optional<std::string> ShaderPorter::portUniform(const Declaration::Variable& variable) {
    const std::string_view name = variable.name.text;
    if (const auto reading = job_.readings.find(name); reading != job_.readings.end()) {
        if (!isWhole_ && reading->second.sampler == name)
            return std::nullopt;
        if (shader_.useOf(name) == Liveness::None)
            explain(name, "is not used, and goes");
        return "";
    }
    const glsl::Type declared = shader_.typeOf(variable);
    const auto value = job_.values.find(name);
    if (value == job_.values.end())
        return standIn(variable);
    const glsl::Type given = typeCalled(value->second.type);
    const bool fits = (given.rows > 1) == (declared.rows > 1) && given.columns == declared.columns;
    return fits ? takeValue(variable, value->second) : standIn(variable);
}

std::optional<std::string> ShaderPorter::portVarying(const Declaration::Variable& variable) {
    const std::string_view name = variable.name.text;
    if (const auto supplied = ownValues_.find(name); supplied != ownValues_.end())
        return takeValue(variable, supplied->second);
    if (!isWhole_ || !anyOf(job_.varyings.ported, [&](const PortedVarying& one) { return one.name == name; }))
        return std::nullopt;
    foreignNames_.emplace(name, freeNameFor(name, job_.profile));
    return "";
}

std::string ShaderPorter::portAttribute(const Declaration::Variable& variable) {
    const std::string_view name = variable.name.text;
    if (const auto value = job_.values.find(name); value != job_.values.end())
        return takeValue(variable, value->second);
    const bool isPosition = isNamedLike(name, {"pos", "vert"});
    const bool isCoordinate = isNamedLike(name, {"coord", "uv"}) || isUsualCoordinate(name);
    if (shader_.typeOf(variable).rows < 2 || (!isPosition && !isCoordinate) || knowsAllUniforms(job_.pass.host))
        return standIn(variable);
    const bool isFromZero = !isPosition || job_.pass.host == Host::Iris || doublesPosition(shader_.unit());
    return takeValue(variable,
                     ownValues_[std::string(name)] = {isFromZero ? "@corner" : "(@corner * 2.0 - 1.0)", "vec2"});
}

std::string ShaderPorter::takeValue(const Declaration::Variable& variable, const Value& value) {
    const std::string_view name = variable.name.text;
    declaredTypes_.emplace(name, shader_.typeOf(variable));
    if (value.text == name && job_.profile.prelude.names.contains(name))
        explain(name, "is built in, and needs no declaration");
    else if (shader_.useOf(name) == Liveness::None)
        explain(name, "is not used, and goes");
    if (!shader_.ownsGlobally(name) || job_.profile.prelude.names.contains(name) || spell(name) == name)
        return "";
    // Another branch has a name of its own like this one, so the uses cannot be told apart.
    return fmt::format("{} {} = {};", variable.type, name, spell(name));
}

std::string ShaderPorter::standIn(const Declaration::Variable& variable) {
    const std::string_view name = variable.name.text;
    if (!shader_.mentions(name)) {
        explain(name, "is not used, and goes");
        return "";
    }
    explain(name, "");
    const glsl::Type type = shader_.typeOf(variable);
    const Host host = job_.pass.host;
    // Where nothing is known of the host, 1 is harmless as a factor, a divisor or a size, and 0 as an offset.
    const bool isFactor = type.columns > 1 ||
                          (type.length == 0 && !isNamedLike(name, {"offset", "add", "bias", "angle", "pos", "mouse"}));
    const std::string value = !variable.initialiser.empty()
                                  ? std::string(variable.initialiser)
                                  : filledWith(isFactor && !knowsAllUniforms(host) && host != Host::Iris, type);
    const bool isExact =
        !value.empty() && (knowsAllUniforms(host) || (host == Host::Iris && !variable.initialiser.empty()));
    const std::string mark = notes_.mark(
        isExact
            ? ""
            : fmt::format("a stand-in, because VPFX has nothing like {}. Give it the value that you want", quote(name)),
        shader_.useOf(name));
    const bool isSetting = job_.values.contains(name) && !job_.effect.parameters.empty();
    const std::string& newName =
        foreignNames_.emplace(name, isSetting ? ownNameFor(name) : freeNameFor(name, job_.profile)).first->second;
    if (value.empty())
        return fmt::format("{} {}{};{}", variable.type, newName, variable.brackets, mark);
    return fmt::format("const {} {}{} = {};{}", variable.type, newName, variable.brackets, value, mark);
}

} // namespace vpfx::port
