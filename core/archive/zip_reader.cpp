#include "core/archive/archive.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <zip.h>

#include <array>
#include <cstdint>

namespace vpfx {

namespace {

struct EndRecord {
    std::uint64_t entries = 0;
    std::uint64_t start = 0; ///< Where the archive proper begins in the file.
};

std::uint64_t littleEndian(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint64_t value = 0;
    while (size-- > 0)
        value = value << 8U | static_cast<unsigned char>(bytes[at + size]);
    return value;
}

/// Read before libzip sees the file: the game skips bytes before the archive where libzip does not, and libzip would
/// load a directory of any length.
EndRecord readEndRecord(const fs::path& path, std::size_t fileSize) {
    constexpr std::size_t recordSize = 22;
    constexpr std::size_t zip64Size = 76;
    const std::size_t tailStart = fileSize - std::min(fileSize, 0xFFFF + recordSize + zip64Size);
    const std::string tail = readFile(path, fileSize, tailStart);
    std::size_t at = tail.size() < recordSize ? npos : tail.rfind("PK\5\6", tail.size() - recordSize);
    if (at == npos)
        return {};
    const bool zip64 = at >= zip64Size && tail.compare(at - zip64Size, 4, "PK\6\6") == 0;
    at -= zip64 ? zip64Size : 0;
    const std::uint64_t entries = zip64 ? littleEndian(tail, at + 32, 8) : littleEndian(tail, at + 10, 2);
    const std::uint64_t directoryEnd = zip64 ? littleEndian(tail, at + 40, 8) + littleEndian(tail, at + 48, 8)
                                             : littleEndian(tail, at + 12, 4) + littleEndian(tail, at + 16, 4);
    return {entries, tailStart + at - std::min<std::uint64_t>(directoryEnd, tailStart + at)};
}

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Zip openZip(const fs::path& path, std::uint64_t start) {
    zip_source_t* source = zip_source_file_create(toText(path).c_str(), start, -1, nullptr);
    Zip zip(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr, zip_discard);
    if (!zip)
        zip_source_free(source);
    return zip;
}

std::optional<OpenFault> faultOf(const zip_stat_t& stat) {
    if (stat.encryption_method != ZIP_EM_NONE)
        return OpenFault{OpenFault::Encrypted, stat.name};
    if (stat.comp_method != ZIP_CM_STORE && stat.comp_method != ZIP_CM_DEFLATE)
        return OpenFault{OpenFault::Method, stat.name};
    if (firstBadByte(stat.name) != npos)
        return OpenFault{OpenFault::NameEncoding, stat.name};
    return std::nullopt;
}

/// False when the entry holds more than `bytesLeft`.
bool unpack(zip_t* zip, const zip_stat_t& stat, std::size_t& bytesLeft, Archive& archive) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, stat.index, 0), zip_fclose);
    std::string bytes;
    std::array<char, 1U << 15U> chunk; // NOLINT(cppcoreguidelines-pro-type-member-init)
    zip_int64_t got = -1;
    while (file && (got = zip_fread(file.get(), chunk.data(), chunk.size())) > 0) {
        const auto size = static_cast<std::size_t>(got);
        if (size > bytesLeft)
            return false;
        bytesLeft -= size;
        bytes.append(chunk.data(), size);
    }
    // The game checks neither the CRC nor the stated size.
    const int error = file && got < 0 ? zip_error_code_zip(zip_file_get_error(file.get())) : ZIP_ER_OK;
    const bool mismatch = error == ZIP_ER_CRC || error == ZIP_ER_INCONS;
    const auto earlier = archive.entries.find(stat.name);
    const std::size_t copies = earlier == archive.entries.end() ? 1 : earlier->second.copies + 1;
    Entry& entry = archive.put(stat.name, std::move(bytes));
    entry.copies = copies;
    entry.wrongChecksum = mismatch;
    entry.unreadable = got < 0 && !mismatch;
    return true;
}

} // namespace

Archive readZip(const fs::path& path, const Limits& limits) {
    Archive archive;
    archive.fileName = toText(path.filename());
    const std::string head = readFile(path, 512);
    const std::size_t size = fs::file_size(path);
    const EndRecord end = readEndRecord(path, size);
    const LimitHit tooMany{&Limits::entries, "the zip has too many entries"};
    const LimitHit tooLarge{&Limits::unpackedMegabytes, "the zip unpacks to too many bytes"};
    std::size_t bytesLeft = limits.unpackedMegabytes * megabyte;
    if (end.entries > limits.entries || (end.entries > 0 && size > bytesLeft + limits.entries * 1024)) {
        archive.stopAt(end.entries > limits.entries ? tooMany : tooLarge);
        return archive;
    }

    const Zip zip = size == 0 ? Zip(nullptr, zip_discard) : openZip(path, end.start);
    if (!zip) {
        archive.fault = OpenFault{OpenFault::NotZip, head};
        return archive;
    }
    archive.bytesBefore = end.start > 0 || !head.starts_with("PK");
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip.get(), 0));
    if (count > limits.entries)
        archive.stopAt(tooMany);
    for (zip_uint64_t index = 0; index < count && archive.opened(); ++index) {
        zip_stat_t stat;
        const bool listed = zip_stat_index(zip.get(), index, ZIP_FL_ENC_RAW, &stat) == 0;
        archive.fault = listed ? faultOf(stat) : OpenFault{OpenFault::NotZip, head};
        if (!archive.fault && !unpack(zip.get(), stat, bytesLeft, archive))
            archive.stopAt(tooLarge);
    }
    return archive;
}

} // namespace vpfx
