#pragma once

#include "core/text/source.hpp"

#include <map>
#include <optional>
#include <string>

namespace vpfx {

struct Profile;

/// The GLSL that the mod puts after `#version`: our own text, with the mod's names, layout and failures.
struct Prelude {
    enum class Kind { Macro, Member, Function };

    /// The lines of one macro or function. It uses none that comes after it.
    struct Piece {
        std::string name;
        Span span;
    };

    std::string text;
    std::vector<Piece> pieces;
    std::map<std::string, Kind, std::less<>> names;
    std::map<std::string, std::size_t, std::less<>> offsets; ///< Of the members of `VpfxBuiltins`, in bytes.
    std::size_t blockSize = 0;
};

Prelude buildPrelude(const Profile& profile);

} // namespace vpfx
