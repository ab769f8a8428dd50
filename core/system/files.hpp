#pragma once

#include "core/system/interrupt.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <ios>
#include <optional>
#include <string>
#include <string_view>

namespace vpfx {

namespace fs = std::filesystem;

/// Paths are UTF-8 text with forward slashes everywhere, and become a `path` only for calls to the operating system.
fs::path toPath(std::string_view text);
std::string toText(const fs::path& path);

/// As it is typed on a command line: in quotes if it has a space.
std::string asTyped(const fs::path& path);

/// Up to `most` bytes from `offset` on. Throws Failure.
std::string readFile(const fs::path& path, std::uint64_t most, std::uint64_t offset = 0);

/// Throws fs::filesystem_error.
std::size_t sizeOfFile(const fs::path& path);

/// Whether it is a file that is marked so. That holds for an administrator too, who could write it all the same.
bool isReadOnly(const fs::path& path);
/// Throws Failure if it is read-only.
void requireWritable(const fs::path& path);

/// A new name in the same folder, for what is not finished yet.
fs::path hiddenSiblingOf(const fs::path& path);
/// Fails if anything has this path, even a link. Throws std::system_error.
void createEmptyFile(const fs::path& path);
/// Throws std::system_error, and may then have written a part.
void writeDirectly(const fs::path& path, std::string_view bytes, std::ios::openmode mode = std::ios::trunc);

/// A file's new bytes, which wait on the disk beside it, so that finishing cannot run out of room. Ctrl-C waits too.
class PendingWrite {
public:
    /// The bytes must outlive it. Throws Failure.
    PendingWrite(fs::path path, std::string_view bytes);
    /// The file keeps its hard links. Throws Failure.
    void finish();

private:
    /// It goes away unless it is renamed into place.
    struct Draft {
        Uninterrupted untilGone;
        fs::path path;
        ~Draft();
    };

    fs::path path_;
    std::string_view bytes_;
    std::optional<Draft> draft_;
};

/// Afterwards the file is whole, old or new, even after a full disk or Ctrl-C. Throws Failure.
void writeFile(const fs::path& path, std::string_view bytes);

/// Changes a name, even if only in case, and never replaces another file. Throws Failure.
void renameFile(const fs::path& from, const fs::path& to);

/// With every link followed, Windows's junctions too. Empty if it leads nowhere.
fs::path realPath(const fs::path& path);

/// Whether both exist and are one file.
bool sameFile(const fs::path& a, const fs::path& b);

/// The nearest of `start` and the folders above it for which `wanted` holds.
template <class Predicate>
std::optional<fs::path> searchUpward(const fs::path& start, Predicate wanted) {
    for (fs::path folder = fs::weakly_canonical(fs::absolute(start));; folder = folder.parent_path()) {
        if (wanted(folder))
            return folder;
        if (!folder.has_relative_path())
            return std::nullopt;
    }
}

/// `path` as seen from `folder`, or nothing if it lies outside.
std::optional<std::string> pathWithin(const fs::path& folder, const fs::path& path);

/// These answer false, rather than throw, for a path that cannot be looked at.
bool isFile(const fs::path& path);
bool isFolder(const fs::path& path);
/// Whether anything has this path, even a link that leads nowhere.
bool isTaken(const fs::path& path);

} // namespace vpfx
