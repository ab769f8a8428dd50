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

} // namespace

SpareWorkers::SpareWorkers(std::string_view role, int (*serve)()) {
    while (spares.size() < std::min(usableProcessors(), 2U)) {
        const auto [requests, replies] = Pipes();
        auto channel = std::make_unique<Channel>(replies[0], requests[1]);
        const pid_t child = fork();
        if (child == 0) {
            dup2(requests[0], 0);
            dup2(replies[1], 1);
            channel.reset();
            spares.clear();
            std::_Exit(serve());
        }
        close(requests[0]);
        close(replies[1]);
        if (child < 0)
            return;
        spares.push_back({std::string(role), child, std::move(channel)});
    }
}

SpareWorkers::~SpareWorkers() {
    for (const Spare& spare : std::exchange(spares, {})) {
        ::kill(spare.process, SIGKILL);
        waitpid(spare.process, nullptr, 0);
    }
}

Worker::Worker(const fs::path& program, const std::string& role) {
    // One at a time: a worker that inherited another's pipe would keep it from ever reading as closed.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    if (!spares.empty() && spares.back().role == role) {
        process_ = spares.back().process;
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
    int status = 0;
    if (process_ != 0)
        while (waitpid(static_cast<pid_t>(process_), &status, 0) < 0 && errno == EINTR) {
        }
    process_ = 0;
    for (const WorkerEnd known : {WorkerEnd::OutOfTime, WorkerEnd::OutOfMemory})
        if (WIFEXITED(status) && WEXITSTATUS(status) == static_cast<int>(known))
            return known;
    return WorkerEnd::Crashed;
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

unsigned usableProcessors() {
#ifndef __APPLE__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace vpfx
