#pragma once

#include "core/assist/cursor.hpp"

namespace vpfx::assist {

/// One line of a file's outline.
struct Heading {
    enum Kind { Function, Variable, Constant, Struct, Pass, Target, Texture };
    Kind kind;
    std::string name;
    std::string detail;
    Span whole;
    Span word;
};

std::vector<Heading> outlineOf(const Cursor& cursor);

} // namespace vpfx::assist
