#include "core/glsl/type.hpp"
#include "core/glsl/tree.hpp"
#include "core/text/strings.hpp"
#include <array>
#include <fmt/format.h>

namespace vpfx::glsl {

bool Type::convertsTo(const Type& other) const {
    if (base == Unknown || other.base == Unknown)
        return true;
    const bool sameLength =
        length == other.length || (length != 0 && other.length != 0 && std::min(length, other.length) == unsized);
    return rows == other.rows && columns == other.columns && sameLength && record == other.record &&
           (base == other.base || (base >= Int && base < other.base && length == 0));
}

std::string Type::name() const {
    constexpr auto scalars =
        std::to_array<std::string_view>({"", "void", "sampler2D", "", "bool", "int", "uint", "float", "double"});
    const std::string_view prefix = base == Float ? "" : scalars[base].substr(0, 1);
    std::string text(record ? record->name : scalars[base]);
    if (columns > 1)
        text =
            columns == rows ? fmt::format("{}mat{}", prefix, rows) : fmt::format("{}mat{}x{}", prefix, columns, rows);
    else if (rows > 1)
        text = fmt::format("{}vec{}", prefix, rows);
    return length == 0 || text.empty() ? text : text + (length > 0 ? fmt::format("[{}]", length) : "[]");
}

/// As `i` in `ivec2`.
static Type::Base baseWithPrefix(char letter) {
    switch (letter) {
    case 'i': return Type::Int;
    case 'u': return Type::Uint;
    case 'b': return Type::Bool;
    case 'd': return Type::Double;
    default: return Type::Float;
    }
}

std::optional<Type> typeNamed(std::string_view word) {
    if (word.size() < 3)
        return std::nullopt;
    for (const auto& [name, base] : {std::pair<std::string_view, Type::Base>("float", Type::Float),
                                     {"int", Type::Int},
                                     {"bool", Type::Bool},
                                     {"void", Type::Void},
                                     {"uint", Type::Uint},
                                     {"double", Type::Double}})
        if (word == name)
            return Type{base};
    const Type::Base base = baseWithPrefix(word[0]);
    word.remove_prefix(base == Type::Float ? 0 : 1);
    const auto size = [&](std::size_t at) {
        return static_cast<std::uint8_t>(word[at] >= '2' && word[at] <= '4' ? word[at] - '0' : 0);
    };
    if (word.size() == 4 && size(3) != 0 && word.starts_with("vec"))
        return Type{base, size(3)};
    if (word.starts_with("mat") && base >= Type::Float && (word.size() == 4 || (word.size() == 6 && word[4] == 'x')) &&
        size(3) != 0 && size(word.size() - 1) != 0)
        return Type{base, size(word.size() - 1), size(3)};
    constexpr auto shapes =
        std::to_array<std::string_view>({"1D", "2D", "3D", "Cube", "Buffer", "1DShadow", "2DShadow", "CubeShadow",
                                         "1DArray", "2DArray", "2DArrayShadow", "2DRect", "2DMS"});
    return word.starts_with("sampler") && has(shapes, word.substr(7)) ? std::optional(Type{Type::Sampler})
                                                                      : std::nullopt;
}

} // namespace vpfx::glsl
