#pragma once

#include "core/text/source.hpp"

#include <map>
#include <optional>
#include <string>

namespace vpfx {

/// The GLSL that the game puts after `#version`: our own text, with the game's names, layout and failures.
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
};

} // namespace vpfx
