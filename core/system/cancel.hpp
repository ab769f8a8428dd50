#pragma once

#include <atomic>
#include <memory>

namespace vpfx {

/// Thrown by work whose result nobody wants any more.
struct Cancelled {};

/// Copies share one switch, which any thread may throw.
class Cancel {
public:
    void request() const { *requested_ = true; }
    [[nodiscard]] bool requested() const { return *requested_; }
    void check() const {
        if (requested())
            throw Cancelled{};
    }

private:
    std::shared_ptr<std::atomic<bool>> requested_ = std::make_shared<std::atomic<bool>>(false);
};

} // namespace vpfx
