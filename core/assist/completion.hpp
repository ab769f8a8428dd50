#pragma once

#include "core/assist/cursor.hpp"

namespace vpfx::assist {

struct Suggestion {
    enum Kind { Variable, Constant, Function, Field, Type, Keyword, File, Key, Value, Snippet };
    Kind kind;
    std::string label;
    std::string detail{};
    std::string sentence{};
    std::string text{}; ///< To type, if that is not the label. Only a Snippet has several lines.
};

struct Suggestions {
    Span replaces;
    std::vector<Suggestion> list; ///< The likeliest first.
};

Suggestions suggestionsAt(const Cursor& cursor);

} // namespace vpfx::assist
