#pragma once

#include "tests/support/packs.hpp"

namespace vpfx::test {

/// A zip's entry exactly as it is stored, so that a test can make one that no tool would.
struct RawEntry {
    std::string name;
    std::string data;
    std::uint32_t size = 0;
    std::uint32_t crc = 0;
    std::uint16_t method = 0;
    std::uint16_t flags = 0;

    static RawEntry stored(std::string name, std::string_view text);
    /// Deflated zeros, whose header claims one byte.
    static RawEntry bomb(std::string name, std::size_t megabytes);
};

std::vector<RawEntry> entriesOf(const Files& files);
std::string zipOf(const std::vector<RawEntry>& entries);
inline std::string zipOf(const Files& files) {
    return zipOf(entriesOf(files));
}
std::uint32_t checksumOf(std::string_view bytes);

} // namespace vpfx::test
