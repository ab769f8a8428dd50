#include "core/archive/zip_directory.hpp"
#include "core/text/strings.hpp"
#include <array>
#include <zlib.h>

namespace vpfx {

namespace {

struct Unpacked {
    std::string bytes;
    bool whole = false;
};

/// Stops soon after `most` bytes.
Unpacked inflated(std::string packed, std::size_t most) {
    packed += '\0'; // Java gives its inflater one byte more
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> open(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    Unpacked result;
    std::array<char, 1U << 15U> chunk; // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (int status = Z_OK; status == Z_OK && result.bytes.size() < most;) {
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        result.bytes.append(chunk.data(), std::min(chunk.size() - stream.avail_out, most - result.bytes.size()));
        result.whole = status == Z_STREAM_END;
    }
    return result;
}

} // namespace

Archive readZip(const fs::path& path, const Limits& limits) {
    Archive archive;
    archive.fileName = toText(path.filename());
    const std::vector<ZipRecord> records = readZipDirectory(path, limits, archive);
    const std::uint64_t fileSize = sizeOfFile(path);
    std::size_t bytesLeft = limits.unpackedMegabytes * megabyte;
    std::pair<std::size_t, std::string_view> largest;
    for (auto record = records.begin(); record != records.end() && archive.opened(); ++record) {
        constexpr std::size_t localHead = 30;
        const std::string head = readFile(path, localHead, record->offset);
        const std::uint64_t start = record->offset + localHead + littleEndian(head, 26, 2) + littleEndian(head, 28, 2);
        const auto packedSize =
            static_cast<std::size_t>(std::min(record->packedSize, fileSize - std::min(start, fileSize)));
        Unpacked data;
        if (packedSize <= bytesLeft && head.starts_with("PK\3\4"))
            data = record->deflated ? inflated(readFile(path, packedSize, start), bytesLeft)
                                    : Unpacked{readFile(path, packedSize, start), true};
        // Entries may share their packed bytes, so reading those counts too.
        const std::size_t cost = std::max(data.bytes.size(), packedSize);
        largest = std::max(largest, {cost, record->name});
        if (cost > bytesLeft || (cost == bytesLeft && !data.whole)) {
            archive.stopAt(tooLarge(largest.second, largest.first));
            break;
        }
        bytesLeft -= cost;

        // The game checks neither the CRC nor the stated size.
        const bool matches =
            data.bytes.size() == record->size &&
            crc32_z(0, reinterpret_cast<const Bytef*>(data.bytes.data()), data.bytes.size()) == record->checksum;
        const auto earlier = archive.entries.find(record->name);
        const std::size_t copies = earlier == archive.entries.end() ? 1 : earlier->second.copies + 1;
        Entry& entry = archive.put(record->name, std::move(data.bytes));
        entry.copies = copies;
        entry.wrongChecksum = data.whole && !matches;
        entry.unreadable = !data.whole;
    }
    return archive;
}

} // namespace vpfx
