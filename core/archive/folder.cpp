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
    FolderReader(const fs::path& root, const Limits& limits, const std::function<bool(std::string_view)>& leaveOut,
                 const FileSelection& selection)
        : root_(realPath(root)), limits_(limits), leaveOut_(leaveOut), selection_(selection) {}

    Archive read(const Archive& earlier) && {
        archive_.folder = root_;
        archive_.format = selection_.format;
        walk(root_, "");
        while (takeListed(earlier)) {
            for (const std::string& name : selection_.stillNeededBy(archive_))
                listed_.insert(archive_.unread.extract(name));
            counted_ += listed_.size();
            if (listed_.empty())
                break;
        }
        return std::move(archive_);
    }

private:
    using File = UnreadFile;

    [[nodiscard]] bool hasSeenTooMany() const {
        return counted_ > limits_.entries || seen_ > limits_.entries + limits_.otherFiles;
    }

    /// Gives false past a limit.
    bool takeListed(const Archive& earlier) {
        for (const auto& [name, file] : listed_)
            bytes_ += file.size;
        const auto largest = std::ranges::max_element(listed_, {}, [](const auto& one) { return one.second.size; });
        if (hasSeenTooMany())
            archive_.stopAt(
                {counted_ > limits_.entries ? &Limits::entries : &Limits::otherFiles, "the pack has too many files"});
        else if (bytes_ > limits_.unpackedMegabytes * megabyte)
            archive_.stopAt(tooLarge(largest->first, largest->second.size));
        for (auto file = listed_.begin(); file != listed_.end() && !archive_.limit; ++file) {
            take(file->first, file->second, earlier.file(file->first));
            if (firstBadByte(file->first) != npos && !archive_.fault)
                archive_.fault = OpenFault{OpenFault::NameEncoding, file->first};
        }
        listed_.clear();
        return !archive_.limit;
    }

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
        for (fs::directory_iterator item(folder); item != fs::directory_iterator() && !hasSeenTooMany(); ++item) {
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
        std::error_code leadsNowhere;
        const bool isFolder = item.is_directory(leadsNowhere);
        const FileSelection::Need need = selection_.of(name);
        if (isFolder ? !selection_.enters(name + '/') : need == FileSelection::Nothing)
            return;
        counted_ += need == FileSelection::Contents ? 1 : 0;
        const bool mayBeLink = fs::path::preferred_separator != '/' || item.is_symlink();
        const fs::path path = mayBeLink ? realPath(item.path()) : item.path();
        if (path.empty() || has(open_, path))
            archive_.leftOut.emplace(name, "it is a link that leads nowhere, or round in a loop");
        else if (mayBeLink && !pathWithin(root_, path))
            archive_.leftOut.emplace(name, "it is a link that leads out of the pack");
        else if (isFolder)
            walk(path, name + '/');
        else if (!item.is_regular_file())
            archive_.leftOut.emplace(name, "it is a pipe or a device, not a file");
        else
            (need == FileSelection::Contents ? listed_ : archive_.unread).emplace(name, File{path, sizeOfFile(path)});
    }

    fs::path root_;
    const Limits& limits_;
    const std::function<bool(std::string_view)>& leaveOut_;
    const FileSelection& selection_;
    std::size_t seen_ = 0;
    std::size_t counted_ = 0; ///< Toward `entries`.
    std::size_t bytes_ = 0;
    std::vector<fs::path> open_;
    UnreadFiles listed_; ///< To be read next.
    Archive archive_;
};

} // namespace

Archive readFolder(const fs::path& path, const Limits& limits, const std::function<bool(std::string_view)>& leaveOut,
                   const Archive& earlier, const FileSelection& selection) {
    if (!isFolder(path))
        throw Failure("there is no folder {}. Check the path", toText(path));
    try {
        return FolderReader(path, limits, leaveOut, selection).read(earlier);
    } catch (const fs::filesystem_error& error) {
        throw Failure("cannot read {}: {}. Check its permissions", toText(error.path1()), error.code().message());
    }
}

} // namespace vpfx
