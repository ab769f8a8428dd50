#pragma once

#include "cli/server/places.hpp"

namespace vpfx::server {

/// What the editor said that it can do, and what the user asked of it.
struct Client {
    /// From the parameters of `initialize`.
    explicit Client(const Json& parameters);

    Positions positions;
    bool deepOnSave;
    bool markdownInHover;
    bool markdownInSignatures;
    bool markdownInCompletions;
    bool snippets;
    bool nestedSymbols;
    bool actionLiterals; ///< Else an action is a command, which the editor sends back.
    bool appliesEdits;   ///< That the server sends by itself.
    bool versionedEdits;
    bool changesFiles;
    bool fadesCode; ///< For a finding with the tag "unnecessary".
};

/// Markdown as it is, or without its fences for an editor that shows only plain text.
Json markup(const std::string& markdown, bool isShown);

} // namespace vpfx::server
