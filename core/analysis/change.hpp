#pragma once

#include "core/archive/archive.hpp"
#include "core/engine/diagnostic.hpp"

#include <span>

namespace vpfx {

/// What some edits make of one exact version of a pack. Every edit, from the terminal or an editor, becomes one.
struct Change {
    /// None yet.
    explicit Change(const Archive& files) : before(files), after(files) {}

    Archive before;
    Archive after;
    std::vector<Rename> renames; ///< In the order in which to make them.

    /// What a file of `before` is called in `after`.
    [[nodiscard]] std::string newName(std::string name) const;
    /// Goes on with a change that was made for `after`.
    void then(const Change& next);
};

/// A change made in one step, which knows where each byte went.
class MappedChange {
public:
    /// Nothing if the edits overlap or lie outside their files, or a new name is taken.
    static std::optional<MappedChange> of(const Archive& files, std::span<const LocatedFix* const> fixes);

    /// The first and the last offset at which what began at this one can begin now.
    [[nodiscard]] Span whereNow(const std::string& oldFile, std::size_t offset) const;
    /// Whether any of this stretch of the result is new text.
    [[nodiscard]] bool wrote(const std::string& newFile, Span span) const;

    Change change;

private:
    struct Replacement {
        Span was;
        Span now;
    };

    explicit MappedChange(const Archive& files) : change(files) {}
    bool replaceIn(const std::string& file, std::vector<const LocatedEdit*> edits);
    bool rename(const Rename& rename);

    std::map<std::string, std::vector<Replacement>> replacements_; ///< By the file's new name, in order.
};

} // namespace vpfx
