#pragma once

#include "core/assist/completion.hpp"

namespace vpfx::assist {

/// What an editor needs to know of a format: the words of its manifest and graph, and its own ways in GLSL.
class FormatHelp {
public:
    FormatHelp() = default;
    FormatHelp(const FormatHelp&) = delete;
    FormatHelp& operator=(const FormatHelp&) = delete;
    virtual ~FormatHelp() = default;

    // In the manifest or the graph.
    [[nodiscard]] virtual GraphWord wordAt(const Source& file, std::size_t offset) const = 0;
    [[nodiscard]] virtual std::vector<Suggestion> keysOrValuesAt(const Cursor& cursor) const = 0;
    /// Markdown about the member that the cursor is in; empty if the game does not know it.
    [[nodiscard]] virtual std::string describeKeyAt(const Cursor& cursor) const = 0;

    // In a shader.
    [[nodiscard]] virtual std::vector<Suggestion> directives(const Profile& profile) const = 0;
    [[nodiscard]] virtual std::vector<Suggestion> includePathsAt(const Cursor& cursor) const = 0;
    /// Whole idioms that can stand at the cursor, which begins a line.
    [[nodiscard]] virtual std::vector<Suggestion> snippetsAt(const Cursor& cursor) const = 0;

    /// Markdown about a built-in name, one of GLSL's own, another host's or a key; empty if it is none of them.
    [[nodiscard]] virtual std::string explain(std::string_view name, const Profile& profile) const = 0;
};

} // namespace vpfx::assist
