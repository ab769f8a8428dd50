#pragma once

#include "core/port/conditions.hpp"

#include <set>

namespace vpfx::port {

using Properties = std::map<std::string, std::string>;

/// As Java's `Properties` reads them. The text's lines end in LF.
Properties readProperties(std::string_view text);

/// The parts of a value that has spaces between them.
std::vector<std::string> wordsOf(std::string_view value);

struct PreprocessedProperties {
    std::string text;
    std::set<std::string> macrosUsed; ///< Tested or put in, the menu's lines apart.
};

/// What Iris does to a `.properties` file first: it is run through a C preprocessor that knows just these macros.
/// Throws Failure past a limit.
PreprocessedProperties preprocessProperties(std::string_view text, const KnownMacros& macros, const Limits& limits);

} // namespace vpfx::port
