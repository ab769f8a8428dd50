#pragma once

#include "core/runtime/profile.hpp"
#include "core/shader/includes.hpp"

namespace vpfx {

/// One `#moj_import`.
struct Import {
    enum State { Resolved, Malformed, OtherNamespace, UnknownGameFile, NotInPack, BadCharacters };
    State state;
    Origin directive;
    std::string target{};
    const GameImport* game = nullptr;
    /// For one in quotes: the file from whose folder its path starts. If it stands in an include, that is the includer.
    const Source* importer = nullptr;
};

/// Expands `#moj_import` in place, as the game does. What imported files bring with them is added to the expansion.
std::vector<Import> expandImports(Expansion& shader, const Source& root, IncludeExpander& includes);

} // namespace vpfx
