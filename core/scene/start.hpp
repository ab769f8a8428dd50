#pragma once

#include <cstdint>
#include <string_view>

namespace vpfx {

/// What the targets that keep their pixels hold before the first frame. The game leaves that open, and most drivers
/// give black.
enum class Start : std::uint8_t { Black, White };

constexpr std::string_view nameOf(Start start) {
    return start == Start::Black ? "black" : "white";
}

constexpr std::uint32_t texelAt(Start start) {
    return start == Start::Black ? 0 : 0xFFFFFFFFU;
}

/// One frame of a pack that reads earlier ones.
struct CountedFrame {
    std::uint32_t number = 1; ///< The first after the start is 1, and shows the scene's own time.
    Start start = Start::Black;

    auto operator<=>(const CountedFrame&) const = default; // NOLINT(modernize-use-nullptr)
};

} // namespace vpfx
