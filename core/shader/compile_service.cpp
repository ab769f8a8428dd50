#include "core/shader/compile_service.hpp"

#include "core/shader/compile_worker.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <list>
#include <shared_mutex>
#include <thread>
#include <unordered_map>
#include <utility>

namespace vpfx {

struct CompileTicket::Job {
    std::string request;
    std::promise<CompileResult> promise;
    std::shared_future<CompileResult> future = promise.get_future().share();
    std::weak_ptr<void> claim;
    bool isShader = true;
    bool finished = false;
    /// Where there are no threads, it is run by whoever first waits for it.
    std::function<void()> runLate;
};

const CompileResult& CompileTicket::result() const {
    if (job_->runLate)
        std::exchange(job_->runLate, {})();
    return job_->future.get();
}

const CompileResult& CompileTicket::result(const Cancel& cancel) const {
    do
        cancel.check();
    while (!job_->runLate && job_->future.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready);
    return result();
}

class CompileService::State {
public:
    explicit State(Options options) : options_(std::move(options)) {
        options_.jobs = std::min({options_.jobs == 0 ? 4U : options_.jobs, usableProcessors(), 64U});
        if (!hasThreads())
            workers_.emplace_back(options_.program);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        stop();
        for (std::thread& thread : threads_)
            thread.join();
    }

    void stop() {
        if (const std::lock_guard lock(mutex_); std::exchange(closing_, true))
            return;
        wake_.notify_all();
        for (CompileWorker& worker : workers_)
            worker.stop();
    }

    void warmUp() {
        const std::lock_guard lock(mutex_);
        if (threads_.empty() && hasThreads())
            addWorker();
    }

    CompileTicket submit(const CompileRequest& request) {
        std::string key = encode(request);
        const std::lock_guard lock(mutex_);
        const auto known = index_.find(key);
        const bool cached = known != index_.end();
        if (cached)
            recent_.splice(recent_.begin(), recent_, known->second);
        else
            enqueue(std::move(key), !request.isTexture && !request.isOurs);
        const JobPointer job = recent_.front();
        std::shared_ptr<void> claim = job->claim.lock();
        if (!claim)
            job->claim = claim = std::make_shared<char>();
        return {job, std::move(claim), cached};
    }

    std::atomic<std::size_t> compiled{0};

private:
    using JobPointer = std::shared_ptr<CompileTicket::Job>;

    void enqueue(std::string key, bool isShader) {
        const JobPointer& job = recent_.emplace_front(std::make_shared<CompileTicket::Job>());
        job->request = std::move(key);
        job->isShader = isShader;
        bytes_ += job->request.size();
        index_.emplace(job->request, recent_.begin());
        if (!hasThreads()) {
            job->runLate = [this, &late = *job] { run(late, workers_.front()); };
            return evict();
        }
        queue_.push_back(job);
        // A worker spends as long on glslang's tables as on many shaders, so a short queue is not worth another.
        constexpr std::size_t queueForEachWorker = 4;
        if (threads_.size() < options_.jobs && queue_.size() > threads_.size() * queueForEachWorker)
            addWorker();
        wake_.notify_one();
    }

    void addWorker() {
        threads_.emplace_back([this, &worker = workers_.emplace_back(options_.program)] { serve(worker); });
    }

    auto forget(std::list<JobPointer>::iterator job) {
        bytes_ -= (*job)->request.size();
        index_.erase((*job)->request);
        return recent_.erase(job);
    }

    /// Unfinished jobs stay, so that a source in flight is never compiled twice. One that waits to be run late is not
    /// in flight once nobody claims it.
    void evict() {
        for (auto job = recent_.end();
             job != recent_.begin() && (recent_.size() > options_.cacheEntries || bytes_ > options_.cacheBytes);)
            if (--job; (*job)->finished || ((*job)->runLate && (*job)->claim.expired() && job != recent_.begin()))
                job = forget(job);
    }

    JobPointer nextJob() {
        std::unique_lock lock(mutex_);
        while (true) {
            wake_.wait(lock, [this] { return closing_ || !queue_.empty(); });
            if (closing_)
                return nullptr;
            JobPointer job = std::move(queue_.front());
            queue_.pop_front();
            if (!job->claim.expired())
                return job;
            forget(index_.at(job->request));
        }
    }

    /// Workers side by side share the memory. What does not fit its share is tried again alone, so that the verdict
    /// does not depend on how many workers there are.
    CompileResult compileWithinMemory(CompileWorker& worker, std::string_view request) {
        {
            const std::shared_lock beside(memory_);
            if (CompileResult result = worker.compile(request, options_.jobs);
                result.state != CompileResult::OutOfMemory || options_.jobs == 1)
                return result;
        }
        const std::lock_guard alone(memory_);
        CompileResult result = worker.compile(request, 1);
        worker.retire();
        return result;
    }

    [[nodiscard]] bool isGuarded() const { return !options_.program.empty(); }

    void run(CompileTicket::Job& job, CompileWorker& worker) {
        try {
            CompileResult result = isGuarded() ? compileWithinMemory(worker, job.request)
                                               : compileHere(decode<CompileRequest>(job.request));
            const std::lock_guard lock(mutex_);
            compiled += job.isShader ? 1 : 0;
            job.finished = true;
            evict();
            job.promise.set_value(std::move(result));
        } catch (const std::exception&) {
            const std::lock_guard lock(mutex_);
            forget(index_.at(job.request));
            job.promise.set_exception(std::current_exception());
        }
    }

    void serve(CompileWorker& worker) {
        try {
            if (isGuarded())
                worker.start();
        } catch (const Failure&) { // NOLINT(bugprone-empty-catch): the first job tries again, and reports it
        }
        while (const JobPointer job = nextJob())
            run(*job, worker);
    }

    Options options_;
    std::mutex mutex_;
    std::shared_mutex memory_;
    std::condition_variable wake_;
    std::deque<JobPointer> queue_;
    std::list<JobPointer> recent_; ///< Most recently asked for first.
    std::unordered_map<std::string_view, std::list<JobPointer>::iterator> index_;
    std::size_t bytes_ = 0;
    bool closing_ = false;
    std::list<CompileWorker> workers_;
    std::vector<std::thread> threads_;
};

CompileService::CompileService(Options options) : state_(std::make_unique<State>(std::move(options))) {}
CompileService::~CompileService() = default;

void CompileService::warmUp() {
    state_->warmUp();
}

void CompileService::stop() {
    state_->stop();
}

CompileTicket CompileService::submit(const CompileRequest& request) {
    return state_->submit(request);
}

std::size_t CompileService::compiled() const {
    return state_->compiled;
}

} // namespace vpfx
