#pragma once

#include <span>
#include <string_view>

namespace vpfx {

/// Where else fullscreen shaders are written. Of a shader that shows signs of several, the last is the likeliest.
enum class Host { None, OldGlsl, Minecraft, Iris, Shadertoy, Isf, Libretro };

std::string_view nameOf(Host host);

/// A name that another host supplies, and what takes its place in VPFX.
struct HostName {
    enum Kind {
        Value,
        Missing,  ///< It has no equivalent: `text` is the constant that stands in for it.
        Function, ///< Or a type.
        Picture,  ///< `text` is the capability that it reads; empty if the game has no such picture.
        Corner,   ///< A vertex's value, made of `@corner`, its corner of the screen from 0 to 1.
        Placing,  ///< A matrix or a size with which a vertex shader puts its quad on the screen.
    };
    Host host;
    Kind kind;
    std::string_view name;
    std::string_view text;       ///< `@size` in it is the size of the pass's target, and `@depth` reads OpenGL's depth.
    std::string_view type{};     ///< Of `text`.
    std::string_view hostType{}; ///< If that is another.
    std::string_view gap{};      ///< How `text` differs from what the host gives, as words that follow the name.
};

/// The matrix with which hosts put a quad from 0 to 1 on the screen.
inline constexpr std::string_view unitSquareToScreen = "mat4(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1)";

std::span<const HostName> hostNames();
const HostName* hostName(std::string_view name);

} // namespace vpfx
