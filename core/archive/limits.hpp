#pragma once

#include "core/text/source.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace vpfx {

inline constexpr std::size_t megabyte = std::size_t{1} << 20U;

/// What one pack may cost. `limitSpecs` says what each one counts.
struct Limits {
    std::size_t entries = 10'000;
    std::size_t nameBytes = 1024;
    std::size_t unpackedMegabytes = 128;
    std::size_t otherFiles = 250'000;
    std::size_t otherMegabytes = 1500;
    std::size_t effects = 200;
    std::size_t jsonMegabytes = 8;
    std::size_t jsonValues = 200'000;
    std::size_t jsonDepth = 128;
    std::size_t passes = 2048;
    std::size_t shaderMegabytes = 4;
    std::size_t allShadersMegabytes = 96;
    std::size_t shaderTokens = 1'000'000;
    std::size_t allShaderTokens = 2'500'000;
    std::size_t shaderNesting = 1500;
    std::size_t importDepth = 256;
    std::size_t imageMegapixels = 100;
    std::size_t compileSeconds = 2;
    std::size_t allCompileSeconds = 8;
    std::size_t compileMegabytes = 160;
    std::size_t renderMegabytes = 1024;
    std::size_t deviceMegabytes = 1024;
    std::size_t deepSeconds = 120;
    std::size_t pixelSteps = 2'000'000;
    std::size_t deepMegasteps = 20'000;
    std::size_t programSize = 1'000'000;
    std::size_t otherValues = 64;
    std::size_t findings = 200;
    std::size_t ruleMegasteps = 200;
    std::size_t ruleFindings = 20'000;
    std::size_t guesses = 100;
    std::size_t branchReadings = 64;
    std::size_t fixRounds = 1000;
    std::size_t fixTrials = 16;
};

using Limit = std::size_t Limits::*;

struct LimitSpec {
    std::string_view key;
    Limit member;
    std::string_view counts;
    std::size_t highest = 1'000'000'000; ///< What a config file may raise it to.
    bool isInMillions = false;           ///< Whether it is multiplied before it is used, in a `size_t`.

    /// What this machine can count to. With 32 bits, as in a browser, two limits in millions must still add up.
    [[nodiscard]] std::size_t highestHere() const { return isInMillions ? SIZE_MAX / 2 / megabyte : SIZE_MAX; }
};

std::span<const LimitSpec> limitSpecs();
const LimitSpec& specOf(Limit limit);

struct LimitHit {
    Limit limit; ///< Null if the config cannot raise it.
    std::string what;
    Place place{};
};

} // namespace vpfx
