#include "core/archive/archive.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

namespace {

std::string_view reasonToLeaveOut(std::string_view name) {
    if (name.starts_with('.'))
        return "hidden files are left out of a pack";
    if (!junkPart(name).empty())
        return "backup and system files are left out of a pack";
    if (name == configFileName || lower(name).ends_with(".zip"))
        return "zips and lint settings are left out of a pack";
    return {};
}

class FolderReader {
public:
    FolderReader(const fs::path& root, const Limits& limits)
        : root_(fs::canonical(root)), limits_(limits), bytesLeft_(limits.unpackedMegabytes * megabyte) {}

    Archive read() && {
        walk(root_, "");
        return std::move(archive_);
    }

private:
    void walk(const fs::path& folder, const std::string& prefix) {
        open_.push_back(folder);
        for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
            if (archive_.limit)
                break;
            if (++seen_ > limits_.entries)
                archive_.stopAt({&Limits::entries, "the pack has too many files"});
            else
                visit(item, prefix + toText(item.path().filename()));
        }
        open_.pop_back();
    }

    void visit(const fs::directory_entry& item, const std::string& name) {
        std::error_code broken;
        const fs::path path = item.is_symlink() ? fs::canonical(item.path(), broken) : item.path();
        if (const std::string_view reason = reasonToLeaveOut(baseName(name)); !reason.empty())
            archive_.leftOut.emplace(name, reason);
        else if (broken || has(open_, path))
            archive_.leftOut.emplace(name, "it is a link that leads nowhere, or round in a loop");
        else if (item.is_symlink() && !pathWithin(root_, path))
            archive_.leftOut.emplace(name, "it is a link that leads out of the pack");
        else if (item.is_directory())
            walk(path, name + '/');
        else if (!item.is_regular_file())
            archive_.leftOut.emplace(name, "it is a pipe or a device, not a file");
        else
            add(path, name);
    }

    void add(const fs::path& path, const std::string& name) {
        if (fs::file_size(path) > bytesLeft_)
            return archive_.stopAt({&Limits::unpackedMegabytes, "the pack's files are too large"});
        bytesLeft_ -= archive_.put(name, readFile(path, bytesLeft_)).text().size();
        if (firstBadByte(name) != npos && (!archive_.fault || name < archive_.fault->detail))
            archive_.fault = OpenFault{OpenFault::NameEncoding, name};
    }

    fs::path root_;
    const Limits& limits_;
    std::size_t bytesLeft_;
    std::size_t seen_ = 0;
    std::vector<fs::path> open_;
    Archive archive_;
};

} // namespace

Archive readFolder(const fs::path& path, const Limits& limits) {
    try {
        return FolderReader(path, limits).read();
    } catch (const fs::filesystem_error& error) {
        throw Failure("cannot read {}: {}. Check its permissions", toText(error.path1()), error.code().message());
    }
}

} // namespace vpfx
