#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vpfx {

/// One line that a terminal or a CI runner shows as it is: control characters, direction overrides, bad bytes and the
/// openings of CI commands are spelled out. Applying it twice changes nothing more.
std::string printable(std::string_view text);

/// `printable` for each line, keeping tabs and line ends.
std::string printableLines(std::string_view text);

/// At most `most` code points, with "..." for the rest.
std::string shorten(std::string_view text, std::size_t most);

/// Pack text as a message shows it: short, printable and in backticks.
std::string quote(std::string_view text);

/// A JSON string literal.
std::string jsonString(std::string_view text);

/// How many terminal cells printable text takes.
std::size_t displayWidth(std::string_view text);

} // namespace vpfx
