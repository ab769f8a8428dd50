#pragma once

#include "cli/server/transport.hpp"
#include "cli/server/uri.hpp"
#include "core/analysis/discovery.hpp"
#include "core/text/source.hpp"

namespace vpfx::server {

/// The protocol's way of naming a place in a text: lines and columns from 0, in UTF-16 or UTF-8 units.
struct Positions {
    bool utf8 = false;

    [[nodiscard]] std::size_t offsetOf(const Source& file, const Json& position) const;
    [[nodiscard]] Json positionOf(const Source& file, std::size_t offset) const;
    [[nodiscard]] Json rangeOf(const Source& file, Span span) const {
        return {{"start", positionOf(file, span.begin)}, {"end", positionOf(file, span.end)}};
    }
};

/// A file of a pack, as the editor names it.
struct PackFile {
    PackLocation pack;
    std::string root; ///< The URI of the pack's folder, with its last slash, spelled as the editor spells it.
    std::string name;

    /// `text` is the editor's, which the disk may not have yet.
    static std::optional<PackFile> of(const std::string& uri, std::optional<std::string_view> text = std::nullopt);
};

} // namespace vpfx::server
