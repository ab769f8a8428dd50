#include "core/system/worker.hpp"

#include "core/text/failure.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char** environ;
#else
#include <sched.h>
#endif

namespace vpfx {

namespace {

struct Pipes {
    std::array<int, 2> requests{};
    std::array<int, 2> replies{};

    Pipes() {
        if (pipe(requests.data()) != 0 || pipe(replies.data()) != 0)
            throw Failure("cannot make a pipe: {}. Close some programs and try again", std::strerror(errno));
        for (const int end : {requests[0], requests[1], replies[0], replies[1]})
            fcntl(end, F_SETFD, FD_CLOEXEC);
    }
};

struct Spare {
    std::string role;
    pid_t process;
    std::unique_ptr<Channel> channel;
};
std::vector<Spare> spares;

/// Guards the spares. Workers also start one at a time: one that inherited another's pipe would keep it from ever
/// reading as closed.
std::mutex starting;

/// Returns the status that it ended with.
int collect(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

} // namespace

SpareWorkers::SpareWorkers(std::string_view role, Serve serve) {
    std::array<std::unique_ptr<Channel>, 2> parentEnds;
    std::array<std::unique_ptr<Channel>, 2> childEnds;
    for (std::size_t at = 0; at < parentEnds.size(); ++at) {
        const auto [requests, replies] = Pipes();
        parentEnds[at] = std::make_unique<Channel>(replies[0], requests[1]);
        childEnds[at] = std::make_unique<Channel>(requests[0], replies[1]);
    }
    const pid_t child = fork();
    if (child < 0)
        return;
    if (child == 0) {
        parentEnds = {};
        dup2(2, 1); // what a library prints must not get into a report
        std::thread(serve, std::cref(*childEnds[0])).detach();
        serve(*childEnds[1]);
        std::_Exit(0);
    }
    process_ = child;
    for (std::unique_ptr<Channel>& channel : parentEnds)
        spares.push_back({std::string(role), child, std::move(channel)});
}

SpareWorkers::~SpareWorkers() {
    spares.clear();
    if (process_ == 0)
        return;
    ::kill(static_cast<pid_t>(process_), SIGKILL);
    collect(static_cast<pid_t>(process_));
}

Worker::Worker(const fs::path& program, const std::string& role) {
    const std::lock_guard lock(starting);
    if (!spares.empty() && spares.back().role == role) {
        process_ = spares.back().process;
        isSpare_ = true;
        channel_ = std::move(spares.back().channel);
        spares.pop_back();
        return;
    }
    const auto [requests, replies] = Pipes();
    channel_ = std::make_unique<Channel>(replies[0], requests[1]);
    const Channel childEnds(requests[0], replies[1]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, requests[0], 0);
    posix_spawn_file_actions_adddup2(&actions, replies[1], 1);
    std::string name = program.native();
    std::string argument = role;
    const std::array<char*, 3> arguments{name.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int error = posix_spawn(&child, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        throw Failure("cannot start {}: {}. Check that it is still installed", name, std::strerror(error));
    process_ = child;
}

void Worker::kill() {
    const std::lock_guard lock(mutex_);
    if (process_ != 0)
        ::kill(static_cast<pid_t>(process_), SIGKILL);
}

WorkerEnd Worker::end() {
    kill();
    const std::lock_guard lock(mutex_);
    const auto process = static_cast<pid_t>(std::exchange(process_, 0));
    if (process == 0)
        return WorkerEnd::Crashed;
    if (isSpare_) {
        // The other spare has gone with this one, and SpareWorkers collects their process.
        const std::lock_guard noneStarts(starting);
        spares.clear();
        return WorkerEnd::Crashed;
    }
    const int status = collect(process);
    return WIFEXITED(status) ? endWithStatus(WEXITSTATUS(status)) : WorkerEnd::Crashed;
}

fs::path ownExecutable() {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return path.data();
#else
    return fs::read_symlink("/proc/self/exe");
#endif
}

bool hasThreads() {
    return true;
}

unsigned usableProcessors() {
#ifndef __APPLE__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace vpfx
