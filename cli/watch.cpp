#include "cli/watch.hpp"

#include "core/system/change_signal.hpp"

#include <chrono>
#include <thread>

namespace vpfx::cli {

namespace {

using namespace std::chrono_literals;

struct Stamp {
    std::uintmax_t size;
    fs::file_time_type time;
    std::size_t contents;
    bool operator==(const Stamp&) const = default;
};
using Snapshot = std::map<fs::path::string_type, Stamp>; // strings compare far faster than paths

class Watcher {
public:
    Watcher(Session& session, const std::vector<std::string>& paths) : session_(session) {
        for (const std::string& path : paths)
            if (isFolder(toPath(path))) // it may come to hold more packs
                roots_.insert(toPath(path));
        for (const PackLocation& pack : findPacks(paths))
            roots_.insert(pack.path);
        seen_ = look();
    }

    /// Takes in the files that a run read or wrote, without missing a save made during it.
    void noteRun() {
        for (const fs::path& file : session_.read)
            if (roots_.insert(file).second)
                stamp(fs::absolute(file).lexically_normal(), seen_);
        std::erase_if(seen_, [&](const auto& file) { return session_.written.contains(file.first); });
    }

    /// False if it is time to stop.
    bool waitForSave() {
        Snapshot now = look();
        for (; now == seen_; now = look()) {
            if (!session_.console.keepWatching())
                return false;
            signal_.wait(200ms);
        }
        // An editor that saves by renaming, or by emptying the file first, is seen halfway.
        const auto looksUnfinished = [&](const auto& old) {
            return !now.contains(old.first) || (now.at(old.first).size == 0 && old.second.size > 0);
        };
        if (anyOf(seen_, looksUnfinished)) {
            std::this_thread::sleep_for(150ms);
            now = look();
        }
        seen_ = std::move(now);
        return true;
    }

private:
    void stamp(const fs::path& file, Snapshot& snapshot) const {
        if (session_.written.contains(file))
            return;
        try {
            Stamp now{fs::file_size(file), fs::last_write_time(file), 0};
            // Some file systems keep whole seconds, so a file that has just changed is told apart by its contents.
            const auto old = seen_.find(file.native());
            const bool settled =
                old != seen_.end() && old->second.time == now.time && fs::file_time_type::clock::now() - now.time > 3s;
            now.contents = settled ? old->second.contents : std::hash<std::string>()(readFile(file, megabyte / 4));
            snapshot[file.native()] = now;
        } catch (const std::runtime_error&) { // it went away, or is no ordinary file
            snapshot.erase(file.native());
        }
    }

    Snapshot look() {
        Snapshot snapshot;
        std::set<fs::path> folders;
        for (const fs::path& given : roots_) {
            const fs::path root = fs::absolute(given).lexically_normal();
            if (!isFolder(root)) {
                signal_.listenTo(root.parent_path());
                stamp(root, snapshot);
            } else if (folders.insert(root / "").second) {
                lookInto(root, snapshot, folders);
            }
        }
        return snapshot;
    }

    void lookInto(const fs::path& folder, Snapshot& snapshot, std::set<fs::path>& folders) {
        signal_.listenTo(folder);
        std::error_code error;
        for (fs::directory_iterator item(folder, error); item != fs::directory_iterator(); item.increment(error)) {
            const std::string name = toText(item->path().filename());
            if (name.starts_with('.') || !junkPart(name).empty())
                continue;
            if (!item->is_directory(error))
                stamp(item->path(), snapshot);
            else if (!item->is_symlink(error) && folders.insert(item->path() / "").second)
                lookInto(item->path(), snapshot, folders);
        }
    }

    Session& session_;
    std::set<fs::path> roots_;
    Snapshot seen_;
    ChangeSignal signal_;
};

} // namespace

Status watch(Session& session, Status (*command)(Session&)) {
    const Options& options = session.options;
    Watcher watcher(session, !options.command.empty() ? std::vector{options.path}
                             : options.paths.empty()  ? std::vector<std::string>{"."}
                                                      : options.paths);
    std::size_t generation = 0;
    for (bool first = true;; first = false) {
        const auto start = std::chrono::steady_clock::now();
        const std::size_t compiledBefore = session.compiler.compiled();
        Status status = Trouble;
        try {
            status = command(session);
        } catch (const std::runtime_error& failure) {
            if (first) // nothing that a save can mend: bad usage, or no device
                throw;
            complain(session.console, failure.what());
        }
        generation += status == Clean ? 1 : 0;
        watcher.noteRun();
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        session.tell(fmt::format("{}generation {}: compiled {} in {:.0f} ms. Watching for changes; Ctrl-C stops",
                                 status == Clean ? "" : "failed, still at ", generation,
                                 counted(session.compiler.compiled() - compiledBefore, "shader"), took.count()));
        if (!watcher.waitForSave())
            return status;
    }
}

} // namespace vpfx::cli
