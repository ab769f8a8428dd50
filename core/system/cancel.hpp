#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

namespace vpfx {

/// Thrown by work whose result nobody wants any more.
struct Cancelled {};

/// A request to stop work. Copies share it, and any thread may make it.
class Cancel {
    struct Shared {
        std::atomic<bool> requested{false};
        std::mutex mutex;
        std::list<std::function<void()>> interrupts;
    };

public:
    void request() const {
        const std::lock_guard lock(shared_->mutex);
        shared_->requested = true;
        for (const std::function<void()>& interrupt : shared_->interrupts)
            interrupt();
    }
    [[nodiscard]] bool requested() const { return shared_->requested; }
    void check() const {
        if (requested())
            throw Cancelled{};
    }

    /// For work that is blocked and cannot call `check`. While this lives, a request calls `interrupt`.
    class Listener {
    public:
        Listener(const Cancel& cancel, const std::function<void()>& interrupt) : shared_(cancel.shared_) {
            const std::lock_guard lock(shared_->mutex);
            entry_ = shared_->interrupts.insert(shared_->interrupts.end(), interrupt);
            if (shared_->requested)
                interrupt();
        }
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        ~Listener() {
            const std::lock_guard lock(shared_->mutex);
            shared_->interrupts.erase(entry_);
        }

    private:
        std::shared_ptr<Shared> shared_;
        std::list<std::function<void()>>::iterator entry_;
    };

private:
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

} // namespace vpfx
