#pragma once

#include "core/archive/limits.hpp"
#include "core/system/files.hpp"
#include "core/text/source.hpp"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace vpfx {

struct Entry {
    std::shared_ptr<const Source> source;
    std::size_t copies = 1; ///< How many entries have this name. The source is the last of them.
    bool unreadable = false;
    bool wrongChecksum = false;
    /// When a file of a folder was last written, if that was long enough before it was read that the same time means
    /// the same contents.
    std::optional<fs::file_time_type> settledAt{};

    [[nodiscard]] const std::string& name() const { return source->name(); }
    [[nodiscard]] std::string_view text() const { return source->text(); }
    [[nodiscard]] bool isFolder() const { return name().ends_with('/'); }
    [[nodiscard]] Place place() const { return {source.get()}; }
};

/// Why the game cannot open a zip.
struct OpenFault {
    enum Kind { NotZip, Method, Encrypted, NameEncoding, Record };
    Kind kind;
    std::string detail; ///< The file's first bytes for NotZip, else the entry's name.
};

/// A file of which only the name is known.
struct UnreadFile {
    fs::path path{}; ///< Empty for one in a zip.
    std::size_t size = 0;
};

using UnreadFiles = std::map<std::string, UnreadFile, std::less<>>;

/// The files of a pack, whether they came from a zip, a folder or an editor. Copies share their contents.
struct Archive {
    std::map<std::string, Entry, std::less<>> entries;
    std::map<std::string, std::string, std::less<>> leftOut; ///< For a folder: what its zip would lack, and why.
    std::string fileName;                                    ///< Of a zip; empty for any other origin.
    std::optional<OpenFault> fault;
    std::optional<LimitHit> limit;
    bool bytesBefore = false;
    fs::path folder{};         ///< That it was read from, if any.
    fs::path zip{};            ///< Likewise.
    std::string_view format{}; ///< The name of the one for which only some files were read.
    UnreadFiles unread{};      ///< Those that might have been needed, and are not.

    [[nodiscard]] bool isZip() const { return !fileName.empty(); }
    [[nodiscard]] bool isWhole() const { return format.empty(); }
    [[nodiscard]] bool opened() const { return !fault && !limit; }

    /// As the game looks a name up: failing `x`, the folder entry `x/`.
    [[nodiscard]] const Entry* find(std::string_view name) const;

    /// `find`, without folders.
    [[nodiscard]] const Entry* file(std::string_view name) const;
    /// Whether there is such a file, read or not.
    [[nodiscard]] bool holds(std::string_view name) const { return file(name) || unread.contains(name); }

    /// Adds or replaces a file.
    Entry& put(const std::string& name, std::string bytes);

    /// Records the limit, and frees the files that were read.
    void stopAt(LimitHit hit);
};

/// Which files are read of a pack that may hold much else. Without `needOf`, all are.
struct FileSelection {
    enum Need { Nothing, Name, Contents };

    std::string_view format{};
    std::function<Need(std::string_view name)> needOf{};
    /// Whether a folder may hold any that is needed. Its name ends in a slash.
    std::function<bool(std::string_view folder)> mayLieIn{};
    /// The unread files that those read so far turn out to need. It is asked until it gives none.
    std::function<std::vector<std::string>(const Archive&)> alsoNeeded{};

    [[nodiscard]] Need of(std::string_view name) const { return needOf ? needOf(name) : Contents; }
    [[nodiscard]] bool enters(std::string_view folder) const { return !mayLieIn || mayLieIn(folder); }
    [[nodiscard]] std::vector<std::string> stillNeededBy(const Archive& files) const {
        return alsoNeeded && files.opened() ? alsoNeeded(files) : std::vector<std::string>();
    }
};

/// Gives the selection for a zip with these names.
using SelectionChooser = std::function<FileSelection(std::span<const std::string_view> names)>;

inline constexpr std::string_view configFileName = "vpfx-lint.toml";

/// The leading part of an entry's name that an operating system, git or an editor left behind, or nothing.
std::string_view junkPart(std::string_view name);
/// By its name, without a folder.
bool isLicenceFile(std::string_view name);

/// Why a folder's pack never has a file or a folder of this name; empty if it may.
std::string_view reasonToLeaveOut(std::string_view name);

/// Both throw Failure if the path cannot be read at all.
Archive readZip(const fs::path& path, const Limits& limits, const SelectionChooser& choose = {});
/// A file that has not changed since `earlier` was read of the same folder is taken from that.
Archive readFolder(const fs::path& path, const Limits& limits,
                   const std::function<bool(std::string_view)>& leaveOut = {}, const Archive& earlier = {},
                   const FileSelection& selection = {});

/// The limit on all files together, naming the largest.
LimitHit tooLarge(std::string_view largest, std::size_t bytes);

/// `changed`, with the files of `read`'s zip that were not read. Throws Failure if they cannot all be had.
Archive withUnreadFilesOfZip(Archive changed, const Archive& read, const Limits& limits);

/// The files as a zip whose bytes depend on nothing but their names and contents. The others are taken from the disk.
/// Throws Failure.
std::string writeZip(const Archive& archive, const UnreadFiles& others = {});

} // namespace vpfx
