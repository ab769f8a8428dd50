#include "core/archive/archive.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

std::string_view reasonToLeaveOut(std::string_view name) {
    if (name.starts_with('.'))
        return "hidden files are left out of a pack";
    if (!junkPart(name).empty())
        return "backup and system files are left out of a pack";
    if (name == configFileName || lower(name).ends_with(".zip"))
        return "zips and lint settings are left out of a pack";
    return {};
}

namespace {

class FolderReader {
public:
    FolderReader(const fs::path& root, const Limits& limits, const std::function<bool(std::string_view)>& leaveOut)
        : root_(realPath(root)), limits_(limits), leaveOut_(leaveOut) {}

    Archive read(const Archive& earlier) && {
        walk(root_, "");
        std::size_t total = 0;
        for (const auto& [name, file] : files_)
            total += file.size;
        const auto largest = std::max_element(
            files_.begin(), files_.end(), [](const auto& a, const auto& b) { return a.second.size < b.second.size; });
        if (seen_ > limits_.entries)
            archive_.stopAt({&Limits::entries, "the pack has too many files"});
        else if (total > limits_.unpackedMegabytes * megabyte)
            archive_.stopAt(tooLarge(largest->first, largest->second.size));
        for (auto file = files_.begin(); file != files_.end() && !archive_.limit; ++file) {
            take(file->first, file->second, earlier.file(file->first));
            if (firstBadByte(file->first) != npos && !archive_.fault)
                archive_.fault = OpenFault{OpenFault::NameEncoding, file->first};
        }
        return std::move(archive_);
    }

private:
    struct File {
        fs::path path;
        std::size_t size;
    };

    void take(const std::string& name, const File& file, const Entry* earlier) {
        const fs::file_time_type written = fs::last_write_time(file.path);
        if (earlier && earlier->settledAt == written && earlier->text().size() == file.size) {
            archive_.entries.emplace(name, *earlier);
            return;
        }
        // Some file systems keep whole seconds, so a second save can have the time of the first.
        const bool hasSettled = fs::file_time_type::clock::now() - written > std::chrono::seconds(3);
        archive_.put(name, readFile(file.path, file.size)).settledAt =
            hasSettled ? std::optional(written) : std::nullopt;
    }

    void walk(const fs::path& folder, const std::string& prefix) {
        open_.push_back(folder);
        for (fs::directory_iterator item(folder); item != fs::directory_iterator() && seen_ <= limits_.entries;
             ++item) {
            const std::string name = prefix + toText(item->path().filename());
            if (const std::string_view reason = reasonToLeaveOut(baseName(name)); !reason.empty())
                archive_.leftOut.emplace(name, reason);
            else if (leaveOut_ && leaveOut_(name))
                archive_.leftOut.emplace(name, "`leave-out` in vpfx-lint.toml names it");
            else
                visit(*item, name);
        }
        open_.pop_back();
    }

    void visit(const fs::directory_entry& item, const std::string& name) {
        ++seen_;
        const bool mayBeLink = fs::path::preferred_separator != '/' || item.is_symlink();
        const fs::path path = mayBeLink ? realPath(item.path()) : item.path();
        if (path.empty() || has(open_, path))
            archive_.leftOut.emplace(name, "it is a link that leads nowhere, or round in a loop");
        else if (mayBeLink && !pathWithin(root_, path))
            archive_.leftOut.emplace(name, "it is a link that leads out of the pack");
        else if (item.is_directory())
            walk(path, name + '/');
        else if (!item.is_regular_file())
            archive_.leftOut.emplace(name, "it is a pipe or a device, not a file");
        else
            files_.emplace(name, File{path, sizeOfFile(path)});
    }

    fs::path root_;
    const Limits& limits_;
    const std::function<bool(std::string_view)>& leaveOut_;
    std::size_t seen_ = 0;
    std::vector<fs::path> open_;
    std::map<std::string, File> files_;
    Archive archive_;
};

} // namespace

Archive readFolder(const fs::path& path, const Limits& limits, const std::function<bool(std::string_view)>& leaveOut,
                   const Archive& earlier) {
    if (!isFolder(path))
        throw Failure("there is no folder {}. Check the path", toText(path));
    try {
        return FolderReader(path, limits, leaveOut).read(earlier);
    } catch (const fs::filesystem_error& error) {
        throw Failure("cannot read {}: {}. Check its permissions", toText(error.path1()), error.code().message());
    }
}

} // namespace vpfx
