#include "core/system/folders.hpp"

#include "core/text/failure.hpp"

#include <deque>

#include <random>

namespace vpfx {

namespace {

/// What has been made so far. It is taken away again, unless it is kept.
class MadePaths {
public:
    MadePaths() = default;
    MadePaths(const MadePaths&) = delete;
    MadePaths& operator=(const MadePaths&) = delete;
    ~MadePaths() {
        std::error_code notEmpty;
        for (; !made_.empty(); made_.pop_back())
            fs::remove(made_.back(), notEmpty);
    }

    void makeFolder(const fs::path& folder) {
        if (isFolder(folder))
            return;
        if (folder.has_relative_path())
            makeFolder(folder.parent_path());
        if (fs::create_directory(folder))
            made_.push_back(folder);
    }

    void makeFile(const fs::path& file, std::string_view bytes) {
        makeFolder(file.parent_path());
        createEmptyFile(file);
        made_.push_back(file);
        writeDirectly(file, bytes);
    }

    void keep() { made_.clear(); }

private:
    Uninterrupted untilDone_;
    std::vector<fs::path> made_;
};

void requireInside(const fs::path& folder, const std::string& name) {
    for (fs::path part = toPath(name); !part.empty(); part = part.parent_path()) {
        const fs::path real = realPath(folder / part);
        if (isTaken(folder / part) && (real.empty() || !pathWithin(realPath(folder / "."), real)))
            throw Failure(
                "{} is a link that leads out of its folder, so nothing was written. Remove it, or name another folder",
                toText(folder / part));
        if (part != toPath(name) && isFile(real))
            throw Failure("{} is a file where a folder is needed, so nothing was written. Name another folder",
                          toText(folder / part));
    }
}

} // namespace

void writeNewFiles(const fs::path& folder, const FolderFiles& files, const std::string& first) {
    for (const auto& [name, bytes] : files) {
        if (isTaken(folder / toPath(name)))
            throw Failure("{} already exists, so nothing was written. Name a new folder",
                          toText(folder / toPath(name)));
        requireInside(folder, name);
    }
    try {
        // A new folder is filled under another name, so that it is never seen half full.
        const fs::path whole = (fs::absolute(folder) / "").lexically_normal().parent_path();
        const fs::path filled = isFolder(folder) ? fs::absolute(folder) : hiddenSiblingOf(whole);
        MadePaths made;
        made.makeFile(filled / toPath(first), files.at(first));
        for (const auto& [name, bytes] : files)
            if (name != first)
                made.makeFile(filled / toPath(name), bytes);
        if (filled != fs::absolute(folder))
            fs::rename(filled, whole);
        made.keep();
    } catch (const std::system_error& error) {
        if (isTaken(folder / toPath(first)))
            throw Failure("another program has written to {} meanwhile, so nothing was written. Name a new folder",
                          toText(folder));
        throw Failure("cannot write to {}: {}. Nothing was written; check the path, its permissions and the free space",
                      toText(folder), error.code().message());
    }
}

void writeFiles(const fs::path& folder, const FolderFiles& files) {
    std::deque<PendingWrite> writes;
    for (const auto& [name, bytes] : files) {
        requireInside(folder, name);
        if (isFolder(folder / toPath(name)))
            throw Failure("{} is a folder, so nothing was written. Move it away, or name another folder",
                          toText(folder / toPath(name)));
    }
    for (const auto& [name, bytes] : files)
        writes.emplace_back(folder / toPath(name), bytes);
    for (PendingWrite& write : writes)
        write.finish();
}

TemporaryFolder::TemporaryFolder()
    : path(fs::temp_directory_path() /
           toPath(fmt::format("vpfx-lint-{:08x}{:08x}", std::random_device()(), std::random_device()()))) {
    if (!fs::create_directory(path))
        throw Failure("{} is in the way. Try once more", toText(path));
    fs::permissions(path, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

} // namespace vpfx
