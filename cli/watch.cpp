#include "cli/watch.hpp"
#include "core/analysis/disk_watch.hpp"

namespace vpfx::cli {

Status watch(Session& session, Status (*command)(Session&)) {
    const Options& options = session.options;
    const std::vector<std::string> paths = !options.command.empty() ? std::vector{options.path}
                                           : options.paths.empty()  ? std::vector<std::string>{"."}
                                                                    : options.paths;
    const fs::path here = fs::current_path();
    DiskWatch disk;
    for (const std::string& path : paths)
        if (isFolder(toPath(path))) // it may come to hold more packs
            disk.add(toPath(path));
    for (const PackLocation& pack : session.packsAt(paths))
        disk.add(pack.path);

    std::size_t generation = 0;
    for (bool first = true;; first = false) {
        const auto start = std::chrono::steady_clock::now();
        const std::size_t compiledBefore = session.workspace.compiler.compiled();
        Status status = Trouble;
        try {
            std::error_code gone;
            fs::current_path(here, gone); // the folder may have been made anew
            if (gone)
                throw Failure("there is no folder {} any more. Put it back", toText(here));
            status = command(session);
        } catch (const std::runtime_error& failure) {
            if (first) // nothing that a save can mend: bad usage, or no device
                throw;
            complain(session.console, failure.what());
        }
        generation += status == Clean ? 1 : 0;
        for (const fs::path& file : session.workspace.filesRead())
            disk.add(here / file);
        for (const fs::path& file : session.written)
            disk.ignore(file);
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        session.tell(fmt::format("{}generation {}: compiled {} in {:.0f} ms. Watching for changes; Ctrl-C stops",
                                 status == Clean ? "" : "failed, still at ", generation,
                                 counted(session.workspace.compiler.compiled() - compiledBefore, "shader"),
                                 took.count()));
        while (!disk.changed(std::chrono::milliseconds(200)))
            if (!session.console.keepWatching())
                return status;
    }
}

} // namespace vpfx::cli
