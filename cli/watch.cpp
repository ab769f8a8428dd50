#include "cli/watch.hpp"
#include "core/analysis/live_loop.hpp"

namespace vpfx::cli {

static std::vector<std::string> pathsToWatch(const Options& options) {
    if (!options.command.empty())
        return {options.path};
    return options.paths.empty() ? std::vector<std::string>{"."} : options.paths;
}

Status watch(Session& session, Status (*command)(Session&)) {
    const Options& options = session.options;
    const std::vector<std::string> paths = pathsToWatch(options);
    const fs::path here = fs::current_path();
    LiveLoop loop(session.workspace);
    for (const std::string& path : paths)
        if (isFolder(toPath(path))) // it may come to hold more packs
            loop.disk.add(toPath(path));
    for (const PackLocation& pack : session.packsAt(paths))
        loop.disk.add(pack.path);

    std::optional<Status> status; // of the last turn that ended
    std::size_t generation = 0;
    const auto runOnce = [&](const Cancel& turn) {
        const auto start = std::chrono::steady_clock::now();
        const std::size_t compiledBefore = session.workspace.compiler.compiled();
        session.turn = turn;
        session.progress.restart();
        try {
            std::error_code gone;
            fs::current_path(here, gone); // the folder may have been made anew
            if (gone)
                throw Failure("there is no folder {} any more. Put it back", toText(here));
            status = command(session);
        } catch (const std::runtime_error& failure) {
            if (!status) // nothing that a save can mend: bad usage, or no device
                throw;
            complain(session.console, failure.what());
            status = Trouble;
        }
        generation += status == Clean ? 1U : 0U;
        const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
        session.tell(fmt::format("{}generation {}: compiled {} in {:.0f} ms. Watching for changes; Ctrl-C stops",
                                 status == Clean ? "" : "failed, still at ", generation,
                                 counted(session.workspace.compiler.compiled() - compiledBefore, "shader"),
                                 took.count()));
    };
    session.watch = &loop.disk;
    loop.run(runOnce, session.console.keepWatching);
    session.watch = nullptr;
    return status.value_or(Trouble);
}

} // namespace vpfx::cli
