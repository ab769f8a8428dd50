#pragma once

#include "core/port/corners.hpp"

namespace vpfx::port {

/// The vertex shader of a pass whose effect brings none.
inline constexpr std::string_view plainVertexFile = "shaders/fullscreen.vsh";
inline constexpr std::string_view plainVertexText =
    "#version 330\n\nout vec2 texCoord;\n\n// One triangle that covers the screen.\nvoid main() {\n"
    "    texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n"
    "    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);\n}\n";

struct PortedVarying {
    std::string name;
    glsl::Type type;
    bool isFlat = false;
    bool isPassed = true; ///< Or else the fragment shader has no use for it, and it is a plain variable.
    bool isSplit = false; ///< The game gives each varying one slot, so a list or a matrix goes over in pieces.

    struct Piece {
        std::string suffix; ///< `_1`.
        std::string index;  ///< `[1]`.
        glsl::Type type;
    };
    [[nodiscard]] bool isInterpolated() const { return isPassed && !isFlat && type.base == glsl::Type::Float; }
    /// Its vectors. A vector is one piece, with no suffix.
    [[nodiscard]] std::vector<Piece> pieces() const;
};

/// How the two stages of a pass meet. The game wires them rightly only if both declare the same varyings.
struct Varyings {
    /// The outputs of a vertex shader that is ported whole. They are declared anew, at the top of each ported stage.
    std::vector<PortedVarying> ported{};
    /// What stands for each input of the fragment shader that no vertex shader gives.
    Values supplied{};
    /// The `vec2` in which a VPFX vertex shader gives the pixel's place; empty if there is none.
    std::string coordinate{};
    CornerUse corners{};
    /// If the vertex shader moves its quad: a new varying, with the pixel's place on that quad.
    std::string onQuad{};
    /// A varying that runs from 0 to 1 across all that the pass draws to. Empty if there is none.
    std::string onTarget{};

    /// The lines with which a stage takes the split ones apart, or puts them together.
    [[nodiscard]] std::vector<std::string> pieceCopies(Stage stage, const VpfxProfile& profile) const;
};

/// Throws Failure if the fragment shader needs what nothing gives.
Varyings joinStages(const EffectPass& pass, const ForeignShader& vertex, const ForeignShader& fragment,
                    const Values& values);

/// The name for `Varyings::onTarget`. A vertex shader that is not ported whole must plainly have one already.
std::string placeOnTarget(const EffectPass& pass, const Varyings& joined, const ForeignShader& vertex,
                          const ForeignShader& fragment, const VpfxProfile& profile, const Limits& limits);

/// `plainVertexText`, with its output named as these need.
std::string plainVertexTextFor(const Varyings& varyings);

/// Whether this is one of the names that shaders give the pixel's place in the picture.
bool isUsualCoordinate(std::string_view name);

} // namespace vpfx::port
