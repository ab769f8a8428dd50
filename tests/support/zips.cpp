#include "tests/support/zips.hpp"

#include <zlib.h>

namespace vpfx::test {

namespace {

std::string littleEndian(std::size_t value, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, value >>= 8U)
        text += static_cast<char>(value & 0xFFU);
    return text;
}

} // namespace

std::uint32_t checksumOf(std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uInt>(bytes.size())));
}

RawEntry RawEntry::stored(std::string name, std::string_view text) {
    return {std::move(name), std::string(text), static_cast<std::uint32_t>(text.size()), checksumOf(text)};
}

RawEntry RawEntry::bomb(std::string name, std::size_t megabytes) {
    // A fully flushed block stands alone, so one megabyte's can be repeated.
    std::string zeros(megabyte, '\0');
    std::string block(megabyte, '\0');
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(zeros.data());
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_in = stream.avail_out = megabyte;
    deflate(&stream, Z_FULL_FLUSH);
    block.resize(stream.total_out);
    deflateEnd(&stream);
    RawEntry entry{std::move(name), "", 1, 0, Z_DEFLATED};
    for (; megabytes > 0; --megabytes)
        entry.data += block;
    entry.data += littleEndian(3, 2); // an empty last block
    return entry;
}

std::vector<RawEntry> entriesOf(const Files& files) {
    std::vector<RawEntry> entries;
    entries.reserve(files.texts.size());
    for (const auto& [name, text] : files.texts)
        entries.push_back(RawEntry::stored(name, text));
    return entries;
}

std::string zipOf(const std::vector<RawEntry>& entries) {
    std::string body;
    std::string directory;
    for (const RawEntry& entry : entries) {
        const std::string header = littleEndian(20, 2) + littleEndian(entry.flags, 2) + littleEndian(entry.method, 2) +
                                   littleEndian(0x210000, 4) + littleEndian(entry.crc, 4) +
                                   littleEndian(entry.data.size(), 4) + littleEndian(entry.size, 4) +
                                   littleEndian(entry.name.size(), 4);
        directory +=
            "PK\1\2" + littleEndian(20, 2) + header + littleEndian(0, 10) + littleEndian(body.size(), 4) + entry.name;
        body += "PK\3\4" + header + entry.name + entry.data;
    }
    const std::size_t count = entries.size();
    std::string zip64;
    if (count >= 0xFFFF)
        zip64 = "PK\6\6" + littleEndian(44, 8) + littleEndian(45, 2) + littleEndian(45, 10) + littleEndian(count, 8) +
                littleEndian(count, 8) + littleEndian(directory.size(), 8) + littleEndian(body.size(), 8) + "PK\6\7" +
                littleEndian(0, 4) + littleEndian(body.size() + directory.size(), 8) + littleEndian(1, 4);
    const std::string shortCount = littleEndian(std::min<std::size_t>(count, 0xFFFF), 2);
    return body + directory + zip64 + "PK\5\6" + littleEndian(0, 4) + shortCount + shortCount +
           littleEndian(directory.size(), 4) + littleEndian(body.size(), 4) + littleEndian(0, 2);
}

} // namespace vpfx::test
