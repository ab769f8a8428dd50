#pragma once

#include "core/system/files.hpp"

#include <map>

namespace vpfx {

// These write several files into a folder, which need not be there yet: all of them or none, even after Ctrl-C or a
// full disk. They follow no link out of the folder, and throw Failure.

/// Their bytes, by their paths in the folder.
using FolderFiles = std::map<std::string, std::string>;

/// Replaces nothing. Of two programs that both write the file `first`, only one writes anything.
void writeNewFiles(const fs::path& folder, const FolderFiles& files, const std::string& first);

/// Replaces those that are there.
void writeFiles(const fs::path& folder, const FolderFiles& files);

/// A new folder among the system's temporary files, which goes with this.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path path;
};

} // namespace vpfx
