#pragma once

#include "core/assist/cursor.hpp"

namespace vpfx::assist {

/// Markdown about what is under the cursor; empty if nothing is known.
std::string hoverAt(const Cursor& cursor);

struct Signature {
    std::string label;
    std::vector<std::string> parameters;
    std::string sentence;
};

/// The call that the cursor is in.
struct CallHelp {
    std::vector<Signature> signatures;
    std::size_t parameter = 0;
};

CallHelp callAt(const Cursor& cursor);

} // namespace vpfx::assist
