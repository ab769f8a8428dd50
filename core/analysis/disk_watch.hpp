#pragma once

#include "core/archive/archive.hpp"
#include "core/system/change_signal.hpp"
#include <map>
#include <mutex>
#include <set>

namespace vpfx {

/// Tells when files have been saved. It compares what it sees, so it works on any file system. One thread
/// may wait in `changed` while others add to it.
class DiskWatch {
public:
    /// Starts to look at a file, or at all in a folder, as it is now.
    void add(const fs::path& root);
    /// Ignores a file that we write ourselves.
    void ignore(const fs::path& file);

    /// Whether anything is other than at the last call. If not, it first waits that long for a change.
    bool changed(std::chrono::milliseconds patience);

private:
    struct Stamp {
        std::uintmax_t size;
        fs::file_time_type time;
        std::size_t contents;

        bool operator==(const Stamp&) const = default;
    };
    using Snapshot = std::map<fs::path::string_type, Stamp>; // strings compare far faster than paths

    [[nodiscard]] Snapshot look() const;
    void lookAt(const fs::path& path, Snapshot& snapshot) const;
    /// Of a pack that holds much else, it enters only the folders that its format may need.
    void lookInFolder(const fs::path& folder, const FileSelection& selection, const std::string& nameInPack,
                      Snapshot& snapshot) const;
    void stamp(const fs::path& file, Snapshot& snapshot) const;

    std::mutex mutex_;
    std::set<fs::path> roots_;
    std::set<fs::path> ignored_;
    Snapshot seen_;
    ChangeSignal signal_;
};

} // namespace vpfx
