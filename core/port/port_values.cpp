#include "core/port/shader_porter.hpp"

namespace vpfx::port {

namespace {

/// A name, with or without a swizzle.
bool isSimpleText(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && allOf(text, [](char c) { return isWordChar(c) || c == '.'; }) &&
           text != "true" && text != "false";
}

std::string adviceOn(const Value& value, std::string_view text) {
    if (value.isStandIn)
        return "";
    if (contains(value.text, "@corner"))
        return "is made from `gl_VertexID`";
    if (contains(text, "mat4("))
        return "is made to work as it did";
    return fmt::format("is {}{}", value.gap.empty() ? "" : "roughly ", quote(text));
}

/// Calls `visit(sign, name, span)` for each `$name` and `@name` in a value's text.
template <class Visit>
void eachPlaceholder(std::string_view text, const Visit& visit) {
    for (std::size_t at = text.find_first_of("$@"); at != npos; at = text.find_first_of("$@", at + 1)) {
        std::size_t end = at + 1;
        while (end < text.size() && isWordChar(text[end]))
            ++end;
        visit(text[at], Span{at + 1, end}.of(text), Span{at, end});
    }
}

} // namespace

const Value* ShaderPorter::valueNamed(std::string_view name) const {
    if (const auto own = ownValues_.find(name); own != ownValues_.end())
        return &own->second;
    // Without a declaration, one of the prelude's names means what it does in VPFX.
    const auto value = job_.values.find(name);
    const bool isPreludes =
        job_.pass.origin && job_.profile.prelude.names.contains(name) && !declaredTypes_.contains(name);
    return value == job_.values.end() || isPreludes ? nullptr : &value->second;
}

void ShaderPorter::raiseUse(std::string_view name, Liveness use) {
    const auto value = job_.values.find(name);
    Liveness& known = valueUses_[std::string(name)];
    if (use <= known)
        return;
    known = use;
    if (value != job_.values.end())
        eachPlaceholder(value->second.text, [&](char sign, std::string_view other, Span) {
            if (sign == '$')
                raiseUse(other, use);
        });
}

void ShaderPorter::findValueUses() {
    for (std::size_t at = 0; at < words_.size(); ++at) {
        const std::string_view name = words_[at].text;
        if (!job_.values.contains(name) && !ownValues_.contains(name))
            continue;
        raiseUse(name, shader_.useOf(name));
        // One spelling in a macro can mean the author's variable in one use and the host's in another.
        if (const Role role = shader_.roleOf(at); role.isOwn && role.isForeign)
            mustKeepName_.insert(name);
    }
}

std::string ShaderPorter::placeholderText(std::string_view name) {
    if (name == "size")
        return job_.pass.size.glsl();
    if (name == "corner") {
        if (corner_.empty())
            corner_ = fresh("corner");
        return corner_;
    }
    if (job_.varyings.coordinate.empty())
        return fmt::format("(gl_FragCoord.xy / {})", job_.pass.size.glsl());
    needsCoordinate_ = true;
    return *introduced_.insert(job_.varyings.coordinate).first;
}

std::string ShaderPorter::expand(std::string_view text) {
    TextEdits edits(text);
    eachPlaceholder(text, [&](char sign, std::string_view name, Span span) {
        edits.replace(span, sign == '$' ? spell(name) : placeholderText(name));
    });
    return edits.result();
}

glsl::Type ShaderPorter::hostTypeOf(std::string_view name, const Value& value) const {
    const auto declared = declaredTypes_.find(name);
    return declared != declaredTypes_.end() ? declared->second
                                            : typeCalled(value.hostType.empty() ? value.type : value.hostType);
}

bool ShaderPorter::canStandInText(std::string_view name, const Value& value, std::string_view text) const {
    // A corner may change while the shader runs, and a name of OpenGL's cannot be declared.
    if (contains(value.text, "@corner") || name.starts_with("gl_"))
        return true;
    const bool variesByPass = job_.pass.values.contains(name) || contains(value.text, "@size");
    return value.gap.empty() && isSimpleText(text) && !mustKeepName_.contains(name) && !(job_.isShared && variesByPass);
}

const std::string& ShaderPorter::spell(std::string_view name) {
    if (const auto known = spelled_.find(name); known != spelled_.end())
        return known->second;
    const auto own = ownValues_.find(name);
    const Value& value = own != ownValues_.end() ? own->second : job_.values.find(name)->second;
    const Parameter* parameter = findIf(job_.effect.parameters, [&](const Parameter& one) { return one.name == name; });
    if (parameter && own == ownValues_.end() && !job_.pass.values.contains(name)) {
        result_.parameters.emplace(name);
        constants_.insert(value.text);
    }
    const glsl::Type type = hostTypeOf(name, value);
    const std::string plain = expand(value.text);
    // A size's third component is 1, as Shadertoy has it.
    const bool isWideSize = value.text == "@size" && type.rows == 3;
    const std::string text =
        isWideSize ? fmt::format("vec3({}, 1.0)", plain) : converted(plain, typeCalled(value.type), type);
    explain(name, adviceOn(value, plain));
    if (canStandInText(name, value, text) || text == name)
        return spelled_[std::string(name)] = text;

    const bool isTaken = isTakenName(name, job_.profile) || shader_.ownsGlobally(name) ||
                         (parameter && !job_.pass.values.contains(name));
    const std::string variable = isTaken ? fresh(std::string(name) + "GL") : std::string(name);
    const bool isConstant = allOf(glsl::tokenize(text), [&](const glsl::Token& word) {
        return word.kind != glsl::Token::Word || glsl::typeNamed(word.text) || word.is("true") || word.is("false") ||
               constants_.contains(word.text);
    });
    if (isConstant)
        constants_.insert(variable);
    valueLines_.push_back(fmt::format("{}{} = {};{}", isConstant ? "const " : "",
                                      type.base == glsl::Type::Unknown ? fmt::format("{} {}", value.type, variable)
                                                                       : declarationText(type, variable),
                                      text, notes_.mark(value.gap, valueUses_[std::string(name)])));
    return spelled_[std::string(name)] = variable;
}

void ShaderPorter::portValueAt(std::size_t word, const Value& value) {
    const std::string_view name = words_[word].text;
    const glsl::Type given = typeCalled(value.type);
    const glsl::Type wanted = hostTypeOf(name, value);
    const std::string_view swizzle = textAt(words_, word + 1) == "." ? textAt(words_, word + 2) : "";
    const bool needsNoWidening = !swizzle.empty() && given.base == wanted.base && given.rows == 2 && wanted.rows > 2 &&
                                 allOf(swizzle, [&](char letter) { return glsl::componentOf(letter) < given.rows; });
    if (needsNoWidening && canStandInText(name, value, expand(value.text))) {
        const bool isAllOfIt = swizzle == "xy" || swizzle == "st";
        const std::string text = expand(value.text);
        explain(name, adviceOn(value, text));
        return edits_.replace(stretchOf(words_, {word, word + (isAllOfIt ? 3 : 1)}), text);
    }
    const bool isCall = name == "ftransform" && textAt(words_, word + 2) == ")";
    edits_.replace(stretchOf(words_, {word, word + (isCall ? 3 : 1)}), spell(name));
}

} // namespace vpfx::port
