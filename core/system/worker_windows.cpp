#ifdef _WIN32

#include "core/system/worker.hpp"

#include "core/text/failure.hpp"

#include <thread>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace vpfx {

namespace {

/// Windows ends every process in this job when we exit, however we exit.
HANDLE workerJob() {
    static const HANDLE job = [] {
        const HANDLE made = CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        return made;
    }();
    return job;
}

int descriptorOf(HANDLE handle) {
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
}

} // namespace

Worker::Worker(const fs::path& program, const std::string& role) {
    // One at a time: a worker that inherited another's pipe would keep it from ever reading as closed.
    static std::mutex starting;
    const std::lock_guard lock(starting);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    HANDLE requests = nullptr;
    HANDLE replies = nullptr;
    constexpr DWORD pipeBytes = 1U << 16U;
    if (!CreatePipe(&startup.hStdInput, &requests, nullptr, pipeBytes) ||
        !CreatePipe(&replies, &startup.hStdOutput, nullptr, pipeBytes))
        throw Failure("cannot make a pipe (Windows error {}). Close some programs and try again", GetLastError());
    channel_ = std::make_unique<Channel>(descriptorOf(replies), descriptorOf(requests));
    const Channel childEnds(descriptorOf(startup.hStdInput), descriptorOf(startup.hStdOutput));
    for (const HANDLE inherited : {startup.hStdInput, startup.hStdOutput})
        SetHandleInformation(inherited, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    std::wstring command = L"\"" + program.native() + L"\" " + toPath(role).native();
    PROCESS_INFORMATION child{};
    if (!CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup, &child))
        throw Failure("cannot start {} (Windows error {}). Check that an antivirus program is not blocking it",
                      toText(program), GetLastError());
    AssignProcessToJobObject(workerJob(), child.hProcess);
    CloseHandle(child.hThread);
    process_ = reinterpret_cast<std::intptr_t>(child.hProcess);
}

void Worker::kill() {
    const std::lock_guard lock(mutex_);
    if (process_ != 0)
        TerminateProcess(reinterpret_cast<HANDLE>(process_), 1);
}

WorkerEnd Worker::end() {
    kill();
    const std::lock_guard lock(mutex_);
    DWORD status = 0;
    if (const auto process = reinterpret_cast<HANDLE>(std::exchange(process_, 0))) {
        WaitForSingleObject(process, INFINITE);
        GetExitCodeProcess(process, &status);
        CloseHandle(process);
    }
    return endWithStatus(status);
}

SpareWorkers::SpareWorkers(std::string_view /*role*/, Serve /*serve*/) {}

SpareWorkers::~SpareWorkers() = default;

fs::path ownExecutable() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

bool hasThreads() {
    return true;
}

unsigned usableProcessors() {
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace vpfx

#endif
