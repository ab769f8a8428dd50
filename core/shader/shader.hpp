#pragma once

#include "core/archive/archive.hpp"
#include "core/shader/compile_log.hpp"
#include "core/shader/compile_service.hpp"
#include "core/shader/prepared.hpp"
#include "core/shader/screen_triangle.hpp"

namespace vpfx {

/// One shader source file: prepared, and read and compiled if a pass uses it.
struct Shader {
    const Entry& file;
    Stage stage;
    Prepared prepared;
    double prepareSeconds = 0;
    std::shared_ptr<const glsl::Unit> unit{}; ///< Null for a file that no pass uses.
    CompileTicket ticket{};
    /// The compiler's errors. If `unknownCode` is set, only the syntax errors are kept.
    std::vector<CompileError> errors{};
    /// For a shader that failed here: the import or extension, unknown to us, with which it may compile in the game.
    std::optional<Origin> unknownCode{};
    std::optional<ScreenTriangle> triangle{}; ///< Of a vertex shader, if its text shows that.

    bool isOnlyOpen = false; ///< No pass uses it yet, but it is open in an editor.
    bool isChanged = false;  ///< A SettingsChange made it another program.

    /// Whether it is our stand-in for a shader of the game's. All of its text then comes from where a pass names it.
    [[nodiscard]] bool isGames() const { return prepared.namedAt.has_value(); }
    /// All of its file, or that name.
    [[nodiscard]] Place place() const { return prepared.namedAt.value_or(file.place()); }

    /// Null unless it was compiled, or tried.
    [[nodiscard]] const CompileResult* result() const { return ticket ? &ticket.result() : nullptr; }
    /// Null unless it compiled.
    [[nodiscard]] const Reflection* reflection() const;

    /// Where the author sees a token: for one from a macro's body, the use of the macro.
    [[nodiscard]] Origin originOf(const glsl::Token& token) const {
        return prepared.text().originOf(token.site.span());
    }
    [[nodiscard]] Origin originOf(const glsl::Symbol& symbol) const { return originOf(unit->tokens[symbol.token]); }
    /// The whole node, or failing that its own token.
    [[nodiscard]] Origin originOf(const glsl::Node& node) const;
    /// The stretch of a file that a stretch of the text is, if the author wrote it all in one piece.
    [[nodiscard]] std::optional<Place> placeOf(std::optional<Span> span) const;
    [[nodiscard]] bool isAuthors(const glsl::Token& token) const { return prepared.text().isAuthors(token.at); }
    /// Where the global variable, function or block of this name is declared. Failing that, the file.
    [[nodiscard]] Origin declarationOf(std::string_view name) const;

    /// Each place that spells a symbol's name, in code that `#if` switches off too. Nothing if a macro makes one
    /// spelling stand for two symbols or glues the name together, or if such code may mean another of that name.
    [[nodiscard]] std::optional<std::vector<Place>> spellingsOf(const glsl::Symbol& symbol) const;
    /// The author's words that preprocessing leaves out, other than fields.
    [[nodiscard]] std::vector<glsl::Token> unreadWords() const;
};

/// The `in` variables of a fragment shader, or the `out` ones of a vertex shader, in the order of the text.
std::vector<const glsl::Symbol*> varyingsOf(const glsl::Unit& unit, Stage stage);
inline std::vector<const glsl::Symbol*> varyingsOf(const Shader& shader) {
    return varyingsOf(*shader.unit, shader.stage);
}

/// Whether the text gives an `in` or an `out` a location.
bool hasLocation(const glsl::Unit& unit, const glsl::Symbol& varying);

/// Fills in the errors of a shader whose compilation has ended.
void readErrors(Shader& shader, const Profile& profile, const Limits& limits);

} // namespace vpfx
