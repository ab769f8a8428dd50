#include "core/port/value_writer.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// A name, with or without a swizzle.
bool isSimpleText(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && allOf(text, [](char c) { return isWordChar(c) || c == '.'; }) &&
           text != "true" && text != "false";
}

std::string adviceOn(const Value& value, std::string_view text) {
    if (value.kind == Value::StandIn)
        return "";
    if (value.code.has(Expression::Corner))
        return "is made from `gl_VertexID`";
    if (value.type == mat4Type && !isSimpleText(text))
        return "is made to work as it did";
    return fmt::format("is {}{}", value.gap.empty() ? "" : "roughly ", quote(text));
}

} // namespace

ValueWriter::ValueWriter(const ShaderJob& job, ReadWriter& reads, ShaderDraft& draft)
    : job_(job), reads_(reads), draft_(draft), uses_(job.shader.usesOf(job.values)) {}

void ValueWriter::declare(std::string_view name, Value value, const glsl::Type& declared) {
    value.hostType = declared;
    declared_.emplace(name, std::move(value));
}

const Value* ValueWriter::find(std::string_view name) const {
    if (const auto own = declared_.find(name); own != declared_.end())
        return &own->second;
    // Without a declaration, one of the prelude's names means what it does in VPFX.
    const auto value = job_.values.find(name);
    const bool isPreludes = job_.pass.origin && job_.profile.prelude.names.contains(name);
    return value == job_.values.end() || isPreludes ? nullptr : &value->second;
}

std::string ValueWriter::write(const Expression::Part& part) {
    switch (part.kind) {
    case Expression::Text: return part.text;
    case Expression::PassSize: draft_.hasPassSize = true; return job_.pass.size.glsl();
    case Expression::OtherValue: return find(part.text) ? spell(part.text) : part.text;
    case Expression::PictureRead: return reads_.functionOf(part.text, Read::Sample);
    case Expression::Corner: return corner.empty() ? corner = draft_.freshName("corner") : corner;
    case Expression::PixelPlace: break;
    }
    if (job_.varyings.coordinate.empty())
        return fmt::format("(gl_FragCoord.xy / {})", job_.pass.size.glsl());
    inputs.insert(job_.varyings.coordinate);
    return *draft_.introduced.insert(job_.varyings.coordinate).first;
}

std::string ValueWriter::write(const Expression& code) {
    std::string text;
    for (const Expression::Part& part : code.parts)
        text += write(part);
    return text;
}

bool ValueWriter::canStandInText(std::string_view name, const Value& value, std::string_view text) const {
    // A corner may change while the shader runs, and a name of OpenGL's cannot be declared.
    if (value.code.has(Expression::Corner) || name.starts_with("gl_"))
        return true;
    const bool variesByPass = job_.pass.values.contains(name) || value.code.has(Expression::PassSize);
    return value.gap.empty() &&
           (text == name || (isSimpleText(text) && !job_.shader.hasTwoRoles(name) && !(job_.isShared && variesByPass)));
}

std::string ValueWriter::define(std::string_view name, const Value& value, const std::string& text) {
    const bool isTaken =
        isTakenName(name, job_.profile) || job_.shader.ownsGlobally(name) || value.kind == Value::Setting;
    std::string variable = isTaken ? draft_.freshName(std::string(name) + "GL") : std::string(name);
    const bool isConstant = allOf(glsl::tokenize(text), [&](const glsl::Token& word) {
        return word.kind != glsl::Token::Word || glsl::typeNamed(word.text) || word.is("true") || word.is("false") ||
               constants_.contains(word.text);
    });
    if (isConstant)
        constants_.insert(variable);
    const auto use = uses_.find(name);
    definitions +=
        fmt::format("{}{} = {};{}\n", isConstant ? "const " : "",
                    declarationText(value.hostType.base == glsl::Type::Unknown ? value.type : value.hostType, variable),
                    text, draft_.notes.mark(value.gap, use == uses_.end() ? job_.shader.useOf(name) : use->second));
    return variable;
}

const std::string& ValueWriter::spell(std::string_view name) {
    if (const auto known = spelled_.find(name); known != spelled_.end())
        return known->second;
    const Value& value = *find(name);
    const std::string plain = write(value.code);
    if (value.kind == Value::Setting) {
        parameters.emplace(name);
        constants_.insert(plain);
    }
    // A size's third component is 1, as Shadertoy has it.
    const bool isWideSize = value.code == Expression::PassSize && value.hostType.rows == 3;
    std::string text = isWideSize ? fmt::format("vec3({}, 1.0)", plain) : converted(plain, value.type, value.hostType);
    draft_.explain(name, adviceOn(value, plain));
    if (!canStandInText(name, value, text))
        text = define(name, value, text);
    return spelled_[std::string(name)] = std::move(text);
}

std::optional<std::string> ValueWriter::spellUnconverted(std::string_view name) {
    const Value& value = *find(name);
    std::string text = write(value.code);
    if (value.kind == Value::Setting || !canStandInText(name, value, text))
        return std::nullopt;
    draft_.explain(name, adviceOn(value, text));
    return text;
}

} // namespace vpfx::port
