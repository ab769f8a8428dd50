#pragma once

#include "core/archive/archive.hpp"
#include <vector>

namespace vpfx {

/// An entry as the central directory records it.
struct ZipRecord {
    std::string name;
    bool deflated = false;
    std::uint64_t checksum = 0;
    std::uint64_t packedSize = 0;
    std::uint64_t size = 0;
    std::uint64_t offset = 0; ///< Of its local header, in the file.
};

/// The directory as Java's ZipFile reads it. libzip takes other names than Java does, and draws the line between a
/// good and a bad record elsewhere. A fault, a limit and bytes before the archive are noted in `archive`.
std::vector<ZipRecord> readZipDirectory(const fs::path& path, const Limits& limits, Archive& archive);

/// 0 for bytes that are not there.
std::uint64_t littleEndian(std::string_view bytes, std::size_t at, std::size_t size);

} // namespace vpfx
