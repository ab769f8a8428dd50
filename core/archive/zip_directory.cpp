#include "core/archive/zip_directory.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

namespace {

constexpr std::uint64_t inZip64 = 0xFFFFFFFF;
constexpr std::size_t recordHead = 46;

struct EndRecord {
    std::uint64_t position;
    std::uint64_t entries;
    std::uint64_t length; ///< Of the directory.
    std::uint64_t offset;
};

std::size_t lengthAt(std::string_view bytes, std::size_t at) {
    return static_cast<std::size_t>(littleEndian(bytes, at, 2));
}

EndRecord withZip64(const fs::path& path, const EndRecord& end) {
    constexpr std::size_t locatorSize = 20;
    const std::string locator =
        end.position < locatorSize ? "" : readFile(path, locatorSize, end.position - locatorSize);
    const std::uint64_t position = littleEndian(locator, 8, 8);
    const std::string record =
        locator.starts_with("PK\6\7") && position < end.position ? readFile(path, 56, position) : "";
    const EndRecord wide{position, littleEndian(record, 32, 8), littleEndian(record, 40, 8),
                         littleEndian(record, 48, 8)};
    const bool agrees = (wide.length == end.length || end.length == inZip64) &&
                        (wide.offset == end.offset || end.offset == inZip64) &&
                        (wide.entries == end.entries || end.entries == 0xFFFF);
    return record.starts_with("PK\6\6") && agrees ? wide : end;
}

std::optional<EndRecord> findEnd(const fs::path& path) {
    constexpr std::size_t endSize = 22;
    const std::size_t fileSize = sizeOfFile(path);
    const std::size_t start = fileSize - std::min(fileSize, 0xFFFF + endSize);
    const std::string tail = readFile(path, fileSize, start);
    for (std::size_t at = tail.size() < endSize ? npos : tail.rfind("PK\5\6", tail.size() - endSize); at != npos;
         at = at == 0 ? npos : tail.rfind("PK\5\6", at - 1)) {
        const EndRecord end{start + at, littleEndian(tail, at + 10, 2), littleEndian(tail, at + 12, 4),
                            littleEndian(tail, at + 16, 4)};
        // One that does not end the file may be part of a comment, and must lead to real records.
        if (at + endSize + littleEndian(tail, at + 20, 2) == tail.size() ||
            (end.length + end.offset <= end.position && readFile(path, 4, end.position - end.length) == "PK\1\2" &&
             readFile(path, 4, end.position - end.length - end.offset) == "PK\3\4"))
            return withZip64(path, end);
    }
    return std::nullopt;
}

/// False for fields that Java refuses.
bool readExtraFields(std::string_view extra, bool wideDisk, ZipRecord& record) {
    std::vector<std::uint64_t*> wide;
    for (std::uint64_t* value : {&record.size, &record.packedSize, &record.offset})
        if (*value == inZip64)
            wide.push_back(value);
    if (extra.empty())
        return wide.empty() && !wideDisk;
    while (extra.size() >= 4) {
        const std::size_t length = lengthAt(extra, 2);
        const bool zip64 = littleEndian(extra, 0, 2) == 1;
        if (length > extra.size() - 4 || (zip64 && length != 8 * wide.size() + (wideDisk ? 4 : 0)))
            return false;
        for (std::size_t at = 0; zip64 && at < wide.size(); ++at)
            *wide[at] = littleEndian(extra, 4 + 8 * at, 8);
        extra.remove_prefix(4 + length);
    }
    return allOf(wide, [](const std::uint64_t* value) { return *value >> 63U == 0; });
}

std::optional<OpenFault::Kind> takeRecord(std::string_view& rest, ZipRecord& record) {
    const std::size_t nameEnd = recordHead + lengthAt(rest, 28);
    const std::size_t extraEnd = nameEnd + lengthAt(rest, 30);
    const std::size_t end = extraEnd + lengthAt(rest, 32);
    if (!rest.starts_with("PK\1\2") || end > rest.size())
        return OpenFault::NotZip;
    const std::string_view bytes = rest.substr(0, end);
    rest.remove_prefix(end);
    const std::uint64_t method = littleEndian(bytes, 10, 2);
    record = {std::string(Span{recordHead, nameEnd}.of(bytes)),
              method == 8,
              littleEndian(bytes, 16, 4),
              littleEndian(bytes, 20, 4),
              littleEndian(bytes, 24, 4),
              littleEndian(bytes, 42, 4)};
    if ((littleEndian(bytes, 8, 2) & 1U) != 0)
        return OpenFault::Encrypted;
    if (method != 0 && method != 8)
        return OpenFault::Method;
    if (firstBadByte(record.name) != npos)
        return OpenFault::NameEncoding;
    if (!readExtraFields(Span{nameEnd, extraEnd}.of(bytes), littleEndian(bytes, 34, 2) == 0xFFFF, record) ||
        firstBadByte(bytes.substr(extraEnd)) != npos)
        return OpenFault::Record;
    return std::nullopt;
}

} // namespace

std::uint64_t littleEndian(std::string_view bytes, std::size_t at, std::size_t size) {
    std::uint64_t value = 0;
    while (at + size <= bytes.size() && size-- > 0)
        value = value << 8U | static_cast<unsigned char>(bytes[at + size]);
    return value;
}

std::vector<ZipRecord> readZipDirectory(const fs::path& path, const Limits& limits, Archive& archive) {
    const std::string head = readFile(path, 512);
    const std::optional<EndRecord> end = findEnd(path);
    if (!end || end->length > end->position || end->offset > end->position - end->length ||
        end->entries > end->length / recordHead) {
        archive.fault = OpenFault{OpenFault::NotZip, head};
        return {};
    }
    const std::uint64_t start = end->position - end->length - end->offset;
    archive.bytesBefore = start > 0 || !head.starts_with("PK");
    const std::size_t most = limits.entries + limits.otherFiles;
    const bool tooLong = end->entries > most || end->length > limits.unpackedMegabytes * megabyte;
    const std::string directory = tooLong ? "" : readFile(path, end->length, start + end->offset);
    std::vector<ZipRecord> records;
    records.reserve(tooLong ? 0 : static_cast<std::size_t>(end->entries));
    for (std::string_view rest = directory; !rest.empty() && !archive.fault && records.size() <= most;) {
        ZipRecord& record = records.emplace_back();
        if (const auto fault = takeRecord(rest, record))
            archive.fault = OpenFault{*fault, *fault == OpenFault::NotZip ? head : record.name};
        record.offset += start;
    }
    if (tooLong || records.size() > most)
        archive.stopAt({&Limits::entries, "the zip has too many entries"});
    return records;
}

} // namespace vpfx
