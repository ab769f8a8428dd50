#pragma once

#include "core/glsl/unit.hpp"
#include "core/text/mapped_text.hpp"

namespace vpfx {

/// One `ERROR:` of glslang's log.
struct LogEntry {
    std::size_t line = 0; ///< 0 where it gives none.
    std::string token;    ///< What it quotes before the colon.
    std::string text;
};

/// The first `most` of them.
std::vector<LogEntry> parseLog(std::string_view log, std::size_t most);

struct CompileError {
    LogEntry entry;
    Origin origin;
    Span span{};                                ///< In the compiled text; empty where the error has no place there.
    Span statement{};                           ///< The tokens of the statements on its line, as indices.
    const glsl::Token* token = nullptr;         ///< The one at fault, where that is known.
    const glsl::SyntaxError* syntax = nullptr;  ///< Where our reading fails there too.
    const glsl::Directive* directive = nullptr; ///< If its line is one.

    [[nodiscard]] bool says(std::string_view part) const { return entry.text.find(part) != std::string::npos; }
    [[nodiscard]] bool isUndeclared() const { return says("undeclared identifier"); }
    [[nodiscard]] bool isUnknownName() const { return isUndeclared() || says("no matching overloaded function"); }
    [[nodiscard]] bool isSyntax(glsl::SyntaxError::Kind kind) const { return syntax && syntax->kind == kind; }
};

/// Finds each error in the author's files. Columns come from our reading, so every glslang gives the same ones.
std::vector<CompileError> locateErrors(std::vector<LogEntry> entries, const MappedText& text, const glsl::Unit& unit,
                                       const Source& root);

} // namespace vpfx
