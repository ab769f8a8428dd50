#include "core/analysis/disk_watch.hpp"
#include "core/archive/archive.hpp"
#include "core/pack/format.hpp"
#include "core/text/strings.hpp"
#include <thread>

namespace vpfx {

void DiskWatch::add(const fs::path& root) {
    const fs::path path = (fs::absolute(root) / "").lexically_normal().parent_path();
    const std::lock_guard lock(mutex_);
    if (!anyOf(roots_, [&](const fs::path& known) {
            return std::mismatch(known.begin(), known.end(), path.begin(), path.end()).first == known.end() &&
                   (known == path || isFolder(path));
        })) {
        roots_.insert(path);
        Snapshot fresh;
        lookAt(path, fresh);
        seen_.merge(fresh);
    }
}

void DiskWatch::ignore(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    seen_.erase(ignored_.insert(fs::absolute(file).lexically_normal()).first->native());
}

bool DiskWatch::changed(std::chrono::milliseconds patience) {
    signal_.wait(patience);
    const std::lock_guard lock(mutex_);
    Snapshot now = look();
    if (now == seen_)
        return false;
    // An editor that saves by renaming, or by emptying the file first, is seen halfway.
    const auto looksUnfinished = [&](const auto& old) {
        return !now.contains(old.first) || (now.at(old.first).size == 0 && old.second.size > 0);
    };
    if (anyOf(seen_, looksUnfinished)) {
        std::this_thread::sleep_for(std::chrono::milliseconds(150));
        now = look();
    }
    seen_ = std::move(now);
    return true;
}

DiskWatch::Snapshot DiskWatch::look() const {
    Snapshot snapshot;
    for (const fs::path& root : roots_)
        lookAt(root, snapshot);
    return snapshot;
}

void DiskWatch::lookAt(const fs::path& path, Snapshot& snapshot) const {
    if (isFolder(path))
        return lookInFolder(path, {}, "", snapshot);
    signal_.listenTo(path.parent_path());
    stamp(path, snapshot);
}

void DiskWatch::lookInFolder(const fs::path& folder, const FileSelection& selection, const std::string& nameInPack,
                             Snapshot& snapshot) const {
    if (!selection.mayLieIn && !isFile(folder / toPath(allFormats().front()->manifestFile)))
        for (const Format* format : allFormats())
            if (const FileSelection own = format->neededFiles({}); own.mayLieIn && format->isPackFolder(folder))
                return lookInFolder(folder, own, "", snapshot);
    signal_.listenTo(folder);
    std::error_code error;
    for (fs::directory_iterator item(folder, error); item != fs::directory_iterator(); item.increment(error)) {
        const std::string name = toText(item->path().filename());
        if (name.starts_with('.') || !junkPart(name).empty())
            continue;
        if (!item->is_directory(error))
            stamp(item->path(), snapshot);
        else if (const std::string inner = nameInPack + name + '/'; !item->is_symlink(error) && selection.enters(inner))
            lookInFolder(item->path(), selection, inner, snapshot);
    }
}

void DiskWatch::stamp(const fs::path& file, Snapshot& snapshot) const {
    if (ignored_.contains(file))
        return;
    try {
        Stamp now{fs::file_size(file), fs::last_write_time(file), 0};
        // Some file systems keep whole seconds, so a file that has just changed is told apart by its contents.
        const auto old = seen_.find(file.native());
        const bool settled = old != seen_.end() && old->second.time == now.time &&
                             fs::file_time_type::clock::now() - now.time > std::chrono::seconds(3);
        now.contents = settled ? old->second.contents : std::hash<std::string>()(readFile(file, megabyte / 4));
        snapshot[file.native()] = now;
    } catch (const std::runtime_error&) { // it went away, or is no ordinary file
        snapshot.erase(file.native());
    }
}

} // namespace vpfx
