#include "core/archive/zip_directory.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include <array>
#include <utility>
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

/// Unpacks entries into an archive, until their bytes pass the limit.
class Unpacker {
public:
    Unpacker(const fs::path& path, const Limits& limits, Archive& archive)
        : path_(path), fileSize_(sizeOfFile(path)), bytesLeft_(limits.unpackedMegabytes * megabyte),
          entriesLeft_(limits.entries), archive_(archive) {}

    void take(const std::vector<const ZipRecord*>& records) {
        if (records.size() > entriesLeft_) {
            archive_.fault.reset();
            return archive_.stopAt({&Limits::entries, "the zip has too many entries"});
        }
        entriesLeft_ -= records.size();
        for (const ZipRecord* record : records)
            if (archive_.opened())
                take(*record);
    }

private:
    void take(const ZipRecord& record) {
        constexpr std::size_t localHead = 30;
        const std::string head = readFile(path_, localHead, record.offset);
        const std::uint64_t start = record.offset + localHead + littleEndian(head, 26, 2) + littleEndian(head, 28, 2);
        const auto packedSize =
            static_cast<std::size_t>(std::min(record.packedSize, fileSize_ - std::min(start, fileSize_)));
        Unpacked data;
        if (packedSize <= bytesLeft_ && head.starts_with("PK\3\4"))
            data = record.deflated ? inflated(readFile(path_, packedSize, start), bytesLeft_)
                                   : Unpacked{readFile(path_, packedSize, start), true};
        // Entries may share their packed bytes, so reading those counts too.
        const std::size_t cost = std::max(data.bytes.size(), packedSize);
        largest_ = std::max(largest_, {cost, record.name});
        if (cost > bytesLeft_ || (cost == bytesLeft_ && !data.whole))
            return archive_.stopAt(tooLarge(largest_.second, largest_.first));
        bytesLeft_ -= cost;
        // The game checks neither the CRC nor the stated size.
        const bool matches =
            data.bytes.size() == record.size &&
            crc32_z(0, reinterpret_cast<const Bytef*>(data.bytes.data()), data.bytes.size()) == record.checksum;
        const auto earlier = archive_.entries.find(record.name);
        const std::size_t copies = earlier == archive_.entries.end() ? 1 : earlier->second.copies + 1;
        Entry& entry = archive_.put(record.name, std::move(data.bytes));
        entry.copies = copies;
        entry.wrongChecksum = data.whole && !matches;
        entry.unreadable = !data.whole;
    }

    const fs::path& path_;
    const std::uint64_t fileSize_;
    std::size_t bytesLeft_;
    std::size_t entriesLeft_;
    std::pair<std::size_t, std::string_view> largest_;
    Archive& archive_;
};

FileSelection selectionFor(const std::vector<ZipRecord>& records, const SelectionChooser& choose) {
    std::vector<std::string_view> names;
    names.reserve(records.size());
    for (const ZipRecord& record : records)
        names.push_back(record.name);
    return choose ? choose(names) : FileSelection();
}

} // namespace

Archive readZip(const fs::path& path, const Limits& limits, const SelectionChooser& choose) {
    Archive archive;
    archive.fileName = toText(path.filename());
    archive.zip = path;
    const std::vector<ZipRecord> records = readZipDirectory(path, limits, archive);
    const FileSelection selection = selectionFor(records, choose);
    archive.format = selection.format;
    std::vector<const ZipRecord*> wanted;
    std::multimap<std::string_view, const ZipRecord*> unread;
    for (const ZipRecord& record : records) {
        const FileSelection::Need need = selection.of(record.name);
        if (need == FileSelection::Contents) {
            wanted.push_back(&record);
        } else if (need == FileSelection::Name) {
            unread.emplace(record.name, &record);
            archive.unread.try_emplace(record.name);
        }
    }
    for (Unpacker unpacker(path, limits, archive); !wanted.empty();) {
        unpacker.take(std::exchange(wanted, {}));
        for (const std::string& name : selection.stillNeededBy(archive))
            for (auto [record, end] = unread.equal_range(name); record != end; ++record)
                wanted.push_back(record->second);
    }
    return archive;
}

Archive withUnreadFilesOfZip(Archive changed, const Archive& read, const Limits& limits) {
    if (read.isWhole() || read.zip.empty())
        return changed;
    Limits wider = limits;
    wider.entries += limits.otherFiles;
    wider.unpackedMegabytes += limits.otherMegabytes;
    const Archive whole = readZip(read.zip, wider);
    if (!whole.opened() || anyOf(whole.entries, [](const auto& entry) { return entry.second.unreadable; }))
        throw Failure("the zip's other files are too large or damaged, and a new zip would lose them. Unzip the pack, "
                      "and use its folder");
    for (const auto& [name, entry] : whole.entries)
        if (!read.entries.contains(name) && !entry.isFolder())
            changed.entries.emplace(name, entry);
    return changed;
}

} // namespace vpfx
