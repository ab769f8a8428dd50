#pragma once

#include "core/shader/compile_log.hpp"
#include "core/shader/compile_service.hpp"
#include "core/shader/prepare.hpp"

#include <deque>

namespace vpfx {

/// One shader source file: prepared, and compiled if a pass uses it.
class Shader {
public:
    Shader(const Entry& entry, Stage shaderStage, Prepared text)
        : file(entry), stage(shaderStage), prepared(std::move(text)) {}
    Shader(const Shader&) = delete;
    Shader& operator=(const Shader&) = delete;

    const Entry& file;
    Stage stage;
    Prepared prepared;
    double prepareSeconds = 0;
    CompileTicket ticket;

    /// Null unless it was compiled, or tried.
    [[nodiscard]] const CompileResult* result() const { return ticket ? &ticket.result() : nullptr; }

    /// Null unless it compiled.
    [[nodiscard]] const Reflection* reflection() const;

    /// The compiler's errors. None where the failure may be ours: see `unknownCode`.
    [[nodiscard]] const std::vector<CompileError>& errors() const;

    /// For a shader that failed here: the import or extension, unknown to us, with which it may compile in the game.
    [[nodiscard]] std::optional<Origin> unknownCode() const;

    /// Of the prepared text, without what `#if 0` hides.
    [[nodiscard]] const std::vector<Token>& tokens() const;

    [[nodiscard]] Origin originOf(const Token& token) const { return prepared.text().originOf(token.span()); }

    /// Where the author declares, or else first mentions, a name. Failing both, the file.
    [[nodiscard]] Origin declarationOf(std::string_view name) const;

private:
    [[nodiscard]] const std::vector<CompileError>& allErrors() const;

    mutable std::optional<std::vector<Token>> tokens_;
    mutable std::optional<std::vector<CompileError>> errors_;
    mutable std::map<std::string_view, std::size_t> mentions_;
};

/// A pack's shaders. Making this sends the used ones to the compiler; `finish` waits for them.
class Shaders {
public:
    Shaders(const Pack& pack, const Limits& limits, CompileService& compiler);

    /// With `failFast`, the shaders after the first that fails count as never compiled.
    void finish(bool failFast);

    /// Null if the reference leads to no readable file.
    [[nodiscard]] const Shader* of(const ShaderReference& reference) const;

    std::deque<Shader> used;   ///< In the order in which the passes name them.
    std::deque<Shader> unused; ///< Every other source under `shaders/`. Their text is not kept.
    std::optional<LimitHit> sizeLimit;
    std::optional<LimitHit> compileLimit;

private:
    Shader& add(std::deque<Shader>& list, const Entry& entry, Stage stage);

    const Pack& pack_;
    const Limits& limits_;
    IncludeExpander includes_;
    bool finished_ = false;
    std::map<const Entry*, const Shader*> byFile_;
};

} // namespace vpfx
