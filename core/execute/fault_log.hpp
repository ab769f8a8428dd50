#pragma once

#include "core/execute/pass_runner.hpp"

namespace vpfx::execute {

/// Where, in one scene, each fault was made and where it was seen.
class FaultLog {
public:
    struct SeenPixel {
        std::uint32_t x; ///< From the bottom left.
        std::uint32_t y;
        std::vector<double> operands{};
    };
    struct SeenPixels {
        std::vector<SeenPixel> pixels;
        double share = 0; ///< Of the target.

        void add(SeenPixel spot, double itsShare);
        /// Drops all but a few pixels, far apart. The first is from their middle.
        void thin();
    };
    struct Record {
        std::map<std::size_t, SeenPixels> made;     ///< By pass: where the fault came out of it, or decided a branch.
        std::map<std::size_t, SeenPixels> deciding; ///< By pass.
        SeenPixels onScreen;
    };
    /// How much of the target a lane stands for.
    using Share = std::function<double(std::size_t lane)>;

    explicit FaultLog(const Compiled& compiled) : compiled_(compiled) {}

    void add(std::size_t pass, const PassRunner& runner, const Tile& tile, const Shaded& shaded, const Share& share);
    void addOnScreen(const Surface::Tags& tags, std::uint32_t x, std::uint32_t y, double share);
    /// Of all that one pass added.
    void thin(std::size_t pass);

    std::map<std::uint32_t, Record> records; ///< By a tag's key.

private:
    /// Nothing if the fault came in from an earlier pass.
    [[nodiscard]] std::optional<std::vector<double>> operandsOf(std::uint32_t key, const PassRunner& runner,
                                                                std::size_t lane) const;

    const Compiled& compiled_;
};

} // namespace vpfx::execute
