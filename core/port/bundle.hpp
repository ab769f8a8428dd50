#pragma once

#include "core/archive/limits.hpp"

#include <functional>

namespace vpfx::port {

// A shader is ported as one text, a bundle, in which comment lines show where each include begins and ends. Afterwards
// it is taken apart at those lines.

struct Included {
    std::string path;       ///< Where it was found, for finding what it includes.
    std::string file;       ///< The name that it should have in the pack.
    std::string text;       ///< As `plainText` gives it.
    std::string spelling{}; ///< How the directive names it, if the mod finds it so.
};

/// Without a BOM or the sign that marks includes here, and with LF line ends. Throws Failure for UTF-16.
std::string plainText(std::string_view bytes, std::string_view fileName);

struct IncludeLine {
    std::string_view directive; ///< `include` or `moj_import`.
    std::string_view written;   ///< What it has between its quotes or angle brackets.
    bool isQuoted;
};

/// Gives the file that a directive names; nothing to leave the directive as it is. Throws Failure.
using IncludeFinder = std::function<std::optional<Included>(const std::string& includer, const IncludeLine& line)>;

/// Throws Failure for a cycle, or past a limit.
std::string bundle(const Included& root, const IncludeFinder& find, const Limits& limits);

/// The stretches of a bundle that come from includes, in order.
std::vector<Span> includedStretches(std::string_view bundled);

/// Gives the root's text. `store` is given each include that is not blank, the innermost first, and says under which
/// name it has put it.
std::string unbundle(std::string_view bundled,
                     const std::function<std::string(const std::string& file, std::string text)>& store);

/// The refusal of an effect that is past a limit.
[[noreturn]] void refuseAt(Limit limit, std::string_view what, const Limits& limits);

} // namespace vpfx::port
