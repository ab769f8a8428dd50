#include "core/shader/compile_worker.hpp"

#include "core/system/heap.hpp"
#include "core/system/watchdog.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"

namespace vpfx {

namespace {

/// A worker's first message, unless that says why it cannot work.
constexpr std::string_view ready = "ready";

class CompileServer : public WorkerLoop {
public:
    explicit CompileServer(const Channel& parent) : parent_(parent) {
        try {
            loadCompiler();
            parent_.send(ready);
        } catch (const Failure& failure) {
            parent_.send(failure.what()); // after which it is sent no request
        }
    }

    void serve() override {
        while (const std::optional<std::string> message = parent_.receive()) {
            std::call_once(firstRequest_, growHeapInHugePages);
            const auto shares = static_cast<unsigned char>(message->back());
            parent_.send(encode(compile(decode<CompileRequest>(*message), shares)));
        }
    }

private:
    CompileResult compile(const CompileRequest& request, unsigned shares) {
        const double start = secondsOfThisThread();
        watchdog_.allowSeconds(Watchdog::Clock::Processor, static_cast<double>(request.mostSeconds));
        watchdog_.allowMoreBytes(request.mostMegabytes * megabyte / shares);
        CompileResult result;
        try {
            result = compileHere(request);
        } catch (const std::bad_alloc&) {
            std::_Exit(static_cast<int>(WorkerEnd::OutOfMemory));
        } catch (const std::exception&) {
            result.state = CompileResult::Crashed;
        }
        watchdog_.disarm();
        result.seconds = secondsOfThisThread() - start;
        return result;
    }

    const Channel& parent_;
    Watchdog watchdog_;
    std::once_flag firstRequest_;
};

} // namespace

std::unique_ptr<WorkerLoop> compileServer(const Channel& parent) {
    return std::make_unique<CompileServer>(parent);
}

void serveCompiles(const Channel& parent) {
    CompileServer(parent).serve();
}

bool CompileWorker::tryToStart() {
    {
        const std::lock_guard lock(mutex_);
        if (process_)
            return true;
        if (!stopped_)
            process_ = std::make_unique<Worker>(program_, std::string(compileWorkerRole));
    }
    const auto greeting = process_ ? process_->channel().receive() : std::nullopt;
    if (greeting == ready)
        return true;
    const std::lock_guard lock(mutex_);
    process_.reset();
    if (greeting)
        throw Failure("{}", *greeting);
    return false;
}

void CompileWorker::start() {
    // The first may be a spare that has gone with the other.
    for (int tries = 2; tries > 0; --tries)
        if (tryToStart())
            return;
    throw Failure("the shader compiler's process did not start. Check that {} can be run", toText(program_));
}

static CompileResult::State stateAfter(WorkerEnd end) {
    switch (end) {
    case WorkerEnd::OutOfTime: return CompileResult::OutOfTime;
    case WorkerEnd::OutOfMemory: return CompileResult::OutOfMemory;
    default: return CompileResult::Crashed;
    }
}

CompileResult CompileWorker::compile(std::string_view encodedRequest, unsigned shares) {
    // A process that had been waiting, or that the spares share, may have died of something else.
    for (int tries = 2;; --tries) {
        start();
        process_->channel().send(std::string(encodedRequest) + static_cast<char>(shares));
        if (const auto reply = process_->channel().receive())
            return decode<CompileResult>(*reply);
        const std::lock_guard lock(mutex_);
        const WorkerEnd end = std::exchange(process_, nullptr)->end();
        if (tries == 1 || end != WorkerEnd::Crashed) {
            CompileResult result;
            result.state = stateAfter(end);
            return result;
        }
    }
}

void CompileWorker::retire() {
    const std::lock_guard lock(mutex_);
    process_.reset();
}

void CompileWorker::stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    if (process_)
        process_->kill();
}

} // namespace vpfx
