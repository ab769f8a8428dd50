#pragma once

#include "core/shader/imports.hpp"

namespace vpfx {

/// A shader as the game hands it to the compiler.
struct Prepared {
    Expansion expansion;
    std::size_t loaderFaults = 0; ///< How many of the include faults the loader meets; the rest are behind an import.
    std::vector<Import> imports;
    std::optional<Origin> preludeSwitch; ///< The text that kept the prelude out.

    [[nodiscard]] const MappedText& text() const { return expansion.text; }

    /// Whether every include and import was found, so that compiling it would mean something.
    [[nodiscard]] bool complete() const;

    /// The text as valid UTF-8. A lone CR becomes LF, which changes only how the compiler counts lines.
    [[nodiscard]] std::string forCompiler() const;
};

Prepared prepare(const Source& root, IncludeExpander& includes);

} // namespace vpfx
