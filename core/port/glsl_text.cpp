#include "core/port/glsl_text.hpp"

#include "core/glsl/functions.hpp"
#include "core/port/effect.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

glsl::Type typeCalled(std::string_view name) {
    const std::size_t bracket = name.find('[');
    glsl::Type type = glsl::typeNamed(name.substr(0, bracket)).value_or(glsl::Type{});
    if (bracket != npos)
        type.length = wholeNumberIn(Span{bracket + 1, name.size() - 1}.of(name)).value_or(glsl::Type::unsized);
    return type;
}

std::string converted(const std::string& text, const glsl::Type& from, const glsl::Type& to) {
    if (from == to || !from.isPlain() || !to.isPlain())
        return text;
    const int missing = from.rows == 1 ? 0 : to.rows - from.rows;
    if (missing <= 0)
        return fmt::format("{}({})", to.name(), text);
    return fmt::format("{}({}{}{})", to.name(), text, from.rows == 2 ? ", 0.0" : "", to.rows == 4 ? ", 1.0" : "");
}

std::string filledWith(bool one, const glsl::Type& type) {
    constexpr int longestList = 4096;
    if (type.base < glsl::Type::Bool || type.length < 0 || type.length > longestList)
        return "";
    const glsl::Type element = type.element();
    std::string text = one ? "1" : "0";
    if (type.base == glsl::Type::Bool)
        text = one ? "true" : "false";
    else if (type.base == glsl::Type::Uint)
        text += 'u';
    else if (type.base != glsl::Type::Int)
        text += ".0";
    if (!element.isScalar())
        text = fmt::format("{}({})", element.name(), text);
    if (type.length == 0)
        return text;
    return fmt::format("{}[]({})", element.name(),
                       join(std::vector(static_cast<std::size_t>(type.length), text), ", "));
}

std::string declarationText(const glsl::Type& type, std::string_view name) {
    return fmt::format("{} {}{}", type.element().name(), name, type.length > 0 ? fmt::format("[{}]", type.length) : "");
}

std::string mainWith(const std::vector<std::string>& lines) {
    std::string text = "void main() {\n";
    for (const std::string& line : lines)
        text += fmt::format("{}{}\n", line.starts_with('#') ? "" : "    ", line);
    return text + "}\n";
}

bool isTakenName(std::string_view name, const VpfxProfile& profile) {
    return profile.prelude.names.contains(name) || glsl::isReserved(name) || name == "sample" || name == "buffer" ||
           name == "patch" || name == "precise" || name.starts_with("gl_");
}

std::string ownNameFor(std::string_view name) {
    for (const std::string_view prefix : {"vpfx_", "gl_"})
        if (name.starts_with(prefix))
            name.remove_prefix(prefix.size());
    return "my" + capitalised(name);
}

std::string freeNameFor(std::string_view name, const VpfxProfile& profile) {
    return isTakenName(name, profile) || glsl::standardFunction(name) ? ownNameFor(name) : std::string(name);
}

} // namespace vpfx::port
