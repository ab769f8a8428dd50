#pragma once

#include "core/shader/compiler.hpp"
#include "core/system/cancel.hpp"
#include "core/system/files.hpp"

#include <memory>

namespace vpfx {

/// A handle on one compilation. One that is still queued when its last ticket goes is never run.
class CompileTicket {
public:
    struct Job;

    CompileTicket() = default;
    CompileTicket(std::shared_ptr<Job> job, std::shared_ptr<void> claim, bool cached)
        : job_(std::move(job)), claim_(std::move(claim)), cached_(cached) {}

    explicit operator bool() const { return job_ != nullptr; }

    /// Waits for it. Throws Cancelled, or Failure if no compiler could be started.
    [[nodiscard]] const CompileResult& result(const Cancel& cancel) const;
    /// Waits for it. Throws Failure.
    [[nodiscard]] const CompileResult& result() const;

    /// Whether the same source had been asked for before.
    [[nodiscard]] bool cached() const { return cached_; }

private:
    std::shared_ptr<Job> job_;
    std::shared_ptr<void> claim_;
    bool cached_ = false;
};

/// Compiles in worker processes, so that a crash or a hang costs one result. Safe to call from several threads.
class CompileService {
public:
    struct Options {
        fs::path program{}; ///< A vpfx-lint executable. With none, shaders compile in this process, unguarded.
        unsigned jobs = 0;  ///< 0 for one a processor, up to four. Never more than there are processors.
        std::size_t cacheEntries = 256;
        std::size_t cacheBytes = 32 * megabyte;
    };

    explicit CompileService(Options options);
    CompileService(const CompileService&) = delete;
    CompileService& operator=(const CompileService&) = delete;
    ~CompileService();

    /// Starts the first worker now, so that it loads while the pack is read.
    void warmUp();

    /// Tells the workers to go, without waiting for them. Nothing may be submitted or waited for afterwards.
    void stop();

    CompileTicket submit(const CompileRequest& request);

    /// How many compilations of the author's shaders have been run.
    [[nodiscard]] std::size_t compiled() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace vpfx
