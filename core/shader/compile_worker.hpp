#pragma once

#include "core/shader/compiler.hpp"
#include "core/system/worker.hpp"

namespace vpfx {

inline constexpr std::string_view compileWorkerRole = "--internal-compile-worker";

/// The worker's side. The channel must outlive it. Several threads may each have one.
std::unique_ptr<WorkerLoop> compileServer(const Channel& parent);
/// Runs one until its parent has gone.
void serveCompiles(const Channel& parent);

/// The parent's side of one worker, which is replaced whenever a shader takes it down.
class CompileWorker {
public:
    explicit CompileWorker(fs::path program) : program_(std::move(program)) {}

    /// Starts the process, if it is not running. Throws Failure.
    void start();

    /// The request's memory limit is divided by `shares`, the number of workers that run at once.
    CompileResult compile(std::string_view encodedRequest, unsigned shares);
    /// Gives back all the memory that the process holds.
    void retire();

    /// Ends the process, and starts no other. Any thread may call it.
    void stop();

private:
    /// False if the process ended before it said that it was ready.
    bool tryToStart();

    fs::path program_;
    std::mutex mutex_;
    std::unique_ptr<Worker> process_;
    bool stopped_ = false;
};

} // namespace vpfx
