#pragma once

#include "core/engine/diagnostic.hpp"

namespace vpfx {

/// `pack/file:line:column`, as far as those are known. Printable.
std::string placeText(std::string_view packPath, const Location& where);

/// The message and the help in one line.
std::string oneLine(const Diagnostic& found);

/// A place as CI systems need it. A zip's member is no file of the repository, so it moves into the message.
struct RepositoryPlace {
    std::string path;
    std::optional<Region> region;
    std::string member; ///< "file:line:column: " for a zip; else empty.
};

RepositoryPlace repositoryPlace(const PackReport& pack, const Location& where);

} // namespace vpfx
