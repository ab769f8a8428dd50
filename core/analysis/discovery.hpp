#pragma once

#include "core/archive/archive.hpp"
#include "core/system/files.hpp"

#include <vector>

namespace vpfx {

namespace port {
enum class ForeignFormat;
}

struct PackLocation {
    fs::path path;
    std::string shown; ///< As the user would write it.
    bool isZip = false;
    bool named = false; ///< False for one that a search came upon.

    /// From the root of the repository.
    [[nodiscard]] std::string inRepository() const;
};

/// Each pack once, in the order of the paths. Throws Failure if a path leads to none; `otherWords` are what a mistyped
/// one may have been meant to be.
std::vector<PackLocation> findPacks(const std::vector<std::string>& paths,
                                    const std::vector<std::string>& otherWords = {});

/// Whether a file of this name shows that what holds it is meant as a pack, even if it is misplaced or misspelled.
bool isSignOfPack(std::string_view name);

/// By its name, or by its first bytes. Throws Failure.
bool isArchiveFile(const fs::path& file);

/// For something that was dropped, with no command to say what it is: its format, if it is a foreign effect and no
/// pack. A pack's shaders may have names that Iris uses, so any sign of a pack decides. It throws nothing.
std::optional<port::ForeignFormat> foreignEffectAt(const fs::path& path);

/// The nearest pack's folder at or above this one.
std::optional<PackLocation> enclosingPack(const fs::path& folder);

/// The pack that an author begins by typing this text into this file: a manifest that has no key yet, or one of ours.
std::optional<PackLocation> packBegunBy(const fs::path& file, std::string_view text);

/// Whether replacing this file would harm a pack: it is a pack's zip, or the game reads it from a pack's folder.
bool isPackFile(const fs::path& file);

} // namespace vpfx
