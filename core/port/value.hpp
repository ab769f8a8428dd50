#pragma once

#include "core/glsl/type.hpp"

#include <map>
#include <vector>

namespace vpfx::port {

inline constexpr glsl::Type boolType{glsl::Type::Bool};
inline constexpr glsl::Type intType{glsl::Type::Int};
inline constexpr glsl::Type floatType{glsl::Type::Float};
inline constexpr glsl::Type vec2Type{glsl::Type::Float, 2};
inline constexpr glsl::Type vec4Type{glsl::Type::Float, 4};
inline constexpr glsl::Type mat4Type{glsl::Type::Float, 4, 4};

/// A picture that every pass can read: the scene's depth, as OpenGL has it.
inline constexpr std::string_view openGlDepthPicture = "openGlDepth";

/// A GLSL expression, some parts of which are spelled only once its shader is known.
struct Expression {
    enum Kind {
        Text,
        PassSize,    ///< In pixels.
        PixelPlace,  ///< From 0 to 1.
        Corner,      ///< A vertex's place, likewise.
        OtherValue,  ///< The one that is named `text`.
        PictureRead, ///< The function that samples the picture that is named `text`.
    };
    struct Part {
        Kind kind;
        std::string text;
        bool operator==(const Part&) const = default;
    };
    std::vector<Part> parts;

    // NOLINTBEGIN(google-explicit-constructor): plain GLSL is an expression as it stands
    Expression(std::string glsl = {}) : parts{{Text, std::move(glsl)}} {}
    Expression(const char* glsl) : Expression(std::string(glsl)) {}
    Expression(Kind kind, std::string name = {}) : parts{{kind, std::move(name)}} {}
    // NOLINTEND(google-explicit-constructor)

    /// In the pattern, `#0` to `#9` are the arguments, `@size` is PassSize, `@corner` is Corner, and `@depth` reads
    /// `openGlDepthPicture`.
    static Expression of(std::string_view pattern, const std::vector<Expression>& arguments = {});

    [[nodiscard]] bool has(Kind kind) const;
    /// Of all its parts' texts.
    [[nodiscard]] std::size_t length() const;
    bool operator==(const Expression&) const = default;
};

/// What a name of the host's stands for.
struct Value {
    enum Kind {
        Plain,
        Setting,      ///< One of the effect's parameters.
        StandIn,      ///< VPFX has nothing even near it.
        FixedForPass, ///< A small whole `number`, on which passes that share a shader branch.
        PlacesQuad,   ///< A matrix or a size with which a vertex shader puts its quad on the screen.
    };
    Expression code;
    glsl::Type type;
    std::string gap{};
    Kind kind = Plain;
    glsl::Type hostType = type;     ///< As the host gives it, or as the shader declares it.
    std::optional<double> number{}; ///< If it is just that.
};
using Values = std::map<std::string, Value, std::less<>>;

} // namespace vpfx::port
