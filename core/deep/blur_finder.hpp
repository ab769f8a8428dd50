#pragma once

#include "core/execute/machine.hpp"

#include <memory>
#include <optional>

namespace vpfx::execute {

/// Follows one pixel through a shader, and finds the sums of its reads that are blurs whose weights do not add up to 1.
class BlurFinder {
public:
    struct UnevenBlur {
        const Op* op;   ///< That ends the sum, or scales it.
        double weights; ///< Their sum.
    };

    /// `mayBeBlurred` says which reads count.
    BlurFinder(std::size_t lane, std::function<bool(const Op&)> mayBeBlurred)
        : lane_(lane), mayBeBlurred_(std::move(mayBeBlurred)) {}

    /// Call it after each operation.
    void follow(const Op& op, const Machine& machine);
    /// Those that were never evened out, and did not go on into a larger sum.
    [[nodiscard]] std::vector<UnevenBlur> uneven() const;

private:
    /// What became of one set of reads, however it was scaled.
    struct Fate {
        std::optional<UnevenBlur> uneven{}; ///< The first time that its weights were near 1, but not near enough.
        bool wasEven = false;
        bool wasAddedTo = false;
    };
    /// A value that is reads of one image, each times a weight.
    struct Sum {
        static constexpr std::size_t readsInABlur = 3;

        const Surface* image;
        std::array<double, 2> low; ///< The corners of the box in which they lie.
        std::array<double, 2> high;
        /// By channel: up to `readsInABlur` of the reads, by their numbers from 1.
        std::array<std::array<std::size_t, readsInABlur>, 3> reads{};
        double weights = 1;
        double leastWeight = 1;
        double mostWeight = 1;
        bool holdsFinishedBlur = false; ///< One that was even, and has been scaled or mixed since.
        std::shared_ptr<Fate> fate{};   ///< Null for a single read.

        [[nodiscard]] bool isBlur() const;
    };

    void noteRead(const Op& read, const Machine& machine);
    std::optional<Sum> resultOf(const Op& op, const Machine& machine);
    std::optional<Sum> added(const Op& op, const Machine& machine);
    std::optional<Sum> multiplied(const Op& op, const Machine& machine);
    void judge(const Sum& sum, const Op& op);

    const std::size_t lane_;
    const std::function<bool(const Op&)> mayBeBlurred_;
    std::vector<std::optional<Sum>> sums_; ///< By register.
    std::vector<std::shared_ptr<Fate>> suspects_;
    std::size_t readsMade_ = 0;
};

} // namespace vpfx::execute
