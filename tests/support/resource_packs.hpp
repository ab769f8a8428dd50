#pragma once

#include "tests/support/effects.hpp"

namespace vpfx::test {

using rules::cornersFile;
using rules::effectFile;
using rules::lookFile;
using rules::metaFile;

inline constexpr std::string_view creeperFile = "assets/minecraft/post_effect/creeper.json";
inline constexpr std::string_view transparencyFile = "assets/minecraft/post_effect/transparency.json";
inline constexpr std::string_view mainDepthInput =
    R"({"sampler_name": "Depth", "target": "main", "use_depth_buffer": true})";

/// A resource pack that draws the screen through one shader into `swap`, and copies that back.
struct Look {
    std::string statements = "c *= 0.8;"; ///< They change the colour `c`.
    std::string declarations{};
    std::string uniforms{}; ///< The members of the pass's `uniforms`.
    std::string moreInputs{};
    int firstFormat = 97;
    int lastFormat = 97;
    std::string_view file{}; ///< By default `end_of_frame`, or the creeper's effect where an older game is claimed.

    [[nodiscard]] Files files() const;
};

/// With the rest of what a pack of that range needs.
std::string metaOf(int firstFormat, int lastFormat, std::string_view more = "");

inline Files sampleResourcePack() {
    return Files::from(fixture("valid/resource_pack"));
}

/// Such as "S101 M113!26.3 S117?". A warning has the exclamation mark, and then the games if only some show it.
std::string findingsOf(const Files& files, const Config& config = {});

Config forGame(std::string version);

} // namespace vpfx::test
