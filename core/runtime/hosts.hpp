#pragma once

#include <span>
#include <string_view>

namespace vpfx {

/// Where else fullscreen shaders are written.
enum class Host { None, OldGlsl, Minecraft, Iris, Shadertoy };

std::string_view nameOf(Host host);

/// A name that another host supplies, and what takes its place in VPFX.
struct HostName {
    enum Kind {
        Value,
        Missing,  ///< It has no equivalent: `text` is the constant that stands in for it.
        Function, ///< Or a type.
        Picture,  ///< `text` is the capability that it reads; empty if the game has no such picture.
        Corner,   ///< A vertex's value, made of `$`, its corner of the screen from 0 to 1.
    };
    Host host;
    Kind kind;
    std::string_view name;
    std::string_view text;
    std::string_view type{};     ///< Of `text`.
    std::string_view hostType{}; ///< If that is another.
    bool isList = false;         ///< An index follows it, which makes no difference here.
};

std::span<const HostName> hostNames();
const HostName* hostName(std::string_view name);

} // namespace vpfx
