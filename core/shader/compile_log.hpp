#pragma once

#include "core/shader/lexer.hpp"
#include "core/shader/mapped_text.hpp"

namespace vpfx {

/// One `ERROR:` of glslang's log.
struct LogEntry {
    std::size_t line = 0; ///< 0 where it gives none.
    std::string token;    ///< What it quotes before the colon.
    std::string text;
};

std::vector<LogEntry> parseLog(std::string_view log);

struct CompileError {
    LogEntry entry;
    Origin origin;
    Span span{};      ///< In the compiled text; empty where the error has no place there.
    Span statement{}; ///< The tokens of the statements on its line, as indices.
    bool missingSemicolon = false;

    [[nodiscard]] bool says(std::string_view part) const { return entry.text.find(part) != std::string::npos; }
    [[nodiscard]] bool isUndeclared() const { return says("undeclared identifier"); }
    [[nodiscard]] bool isUnknownName() const { return isUndeclared() || says("no matching overloaded function"); }
};

/// Finds each error in the author's files. Columns come from the quoted token, so every glslang gives the same ones.
std::vector<CompileError> locateErrors(std::string_view log, const MappedText& text, const std::vector<Token>& tokens,
                                       const Source& root);

} // namespace vpfx
