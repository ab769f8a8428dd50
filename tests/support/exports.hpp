#pragma once

#include "tests/support/program.hpp"

namespace vpfx::test {

/// A pack whose first pass draws `first` into a target of this scale, as `result`. The second shows `c`, and has that
/// target as `HalfSampler`, and a texture that repeats as `GrainSampler`.
struct ScaledPack {
    std::string first = "result = texture(InSampler, uv);";
    std::string second = "c = texture(HalfSampler, uv).rgb;";
    std::string declarations{}; ///< Of the second.
    std::string scale = "0.5";

    [[nodiscard]] Files files() const;
};

/// Saves the files in `source`, and exports them to `exported`.
Outcome exportFrom(const Files& source, const Words& flags = {});

/// The codes of a pack's errors and warnings.
std::string problemsOf(const std::string& folder, const Words& flags = {});

/// Fails the test unless two folders draw alike on this device, but for a few pixels at edges.
void checkSamePicture(const std::string& one, const Words& itsFlags, const std::string& other, const Words& otherFlags,
                      const std::string& device = "builtin", const std::string& size = "75x43");

/// Fails the test unless the export has status 0 and no finding, and draws as its source does on each device.
/// `flags` are for drawing.
void checkExports(const Files& source, const Words& flags = {});

} // namespace vpfx::test
