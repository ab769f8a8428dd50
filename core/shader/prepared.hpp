#pragma once

#include "core/archive/limits.hpp"
#include "core/profile/profile.hpp"
#include "core/text/mapped_text.hpp"

#include <set>

namespace vpfx {

/// An `#include` that the game cannot follow.
struct IncludeFault {
    enum Kind { TooDeep, Cycle, BlankPath, ParentPath, NotFound, Unreadable };
    Kind kind;
    Origin directive;
    Place path;
    std::string target;
};

/// A file with the files that it includes.
struct Expansion {
    MappedText text;
    std::vector<IncludeFault> faults; ///< In the order in which the game would meet them.
    std::set<const Source*> files;
    std::optional<LimitHit> limit;
};

/// One of the game's own directives for taking in a file.
struct ImportDirective {
    enum State { Resolved, Malformed, OtherNamespace, UnknownGameFile, NotInPack, BadCharacters, OfOtherGame };
    State state;
    Origin directive;
    std::string target{};
    const GameImport* game = nullptr;
    /// For one in quotes: the file from whose folder its path starts. If it stands in an include, that is the includer.
    const Source* importer = nullptr;
};

/// A declaration that only OpenGL takes, and that was made a plain variable for our compiler.
struct OpenGlDeclaration {
    enum Kind { Attribute, UnsetUniform };

    Kind kind;
    std::string name;
    Origin origin;
};

/// A shader as the game hands it to the compiler.
struct Prepared {
    Expansion expansion;
    std::size_t loaderFaults = 0; ///< How many of the include faults the loader meets; the rest are behind an import.
    std::vector<ImportDirective> imports;
    std::optional<Origin> preludeSwitch;    ///< The text that kept the prelude out.
    std::vector<OpenGlDeclaration> unfed{}; ///< Those to which the game gives no value.
    std::optional<Place> namedAt{};         ///< For a shader of the game's: where a pass names it.
    bool mayHaveMore = false;               ///< For such a one: the game's may have more varyings and blocks than ours.

    [[nodiscard]] const MappedText& text() const { return expansion.text; }

    /// Whether every include and import was found, so that compiling it would mean something.
    [[nodiscard]] bool complete() const;

    /// The text as valid UTF-8. A lone CR becomes LF, which changes only how the compiler counts lines.
    [[nodiscard]] std::string forCompiler() const;
};

} // namespace vpfx
