#include "core/archive/archive.hpp"
#include "core/system/files.hpp"
#include "core/text/failure.hpp"

#include <zip.h>

#include <ctime>

namespace vpfx {

namespace {

/// A zip holds local time, so this is the same wall-clock moment in every time zone.
std::time_t fixedTimestamp() {
    std::tm moment{};
    moment.tm_year = 100;
    moment.tm_mday = 1;
    moment.tm_hour = 12;
    moment.tm_isdst = -1;
    return std::mktime(&moment);
}

/// It takes the source over.
bool addFile(zip_t* zip, const std::string& name, zip_source_t* source, zip_int32_t method, zip_uint32_t level) {
    constexpr zip_uint32_t ordinaryFile = 0100644U << 16U;
    const zip_int64_t added = source ? zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_UTF_8) : -1;
    if (added < 0) {
        zip_source_free(source);
        return false;
    }
    const auto index = static_cast<zip_uint64_t>(added);
    return zip_set_file_compression(zip, index, method, level) == 0 &&
           zip_file_set_mtime(zip, index, fixedTimestamp(), 0) == 0 &&
           zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, ordinaryFile) == 0;
}

bool addFromMemory(zip_t* zip, const Entry& entry) {
    const bool isSound = entry.name().starts_with("assets/") && entry.name().ends_with(".ogg");
    return addFile(zip, entry.name(), zip_source_buffer(zip, entry.text().data(), entry.text().size(), 0),
                   isSound ? ZIP_CM_STORE : ZIP_CM_DEFLATE, isSound ? 0 : 9);
}

/// These can be hundreds of megabytes, most of it in sounds and pictures that are packed already.
bool addFromDisk(zip_t* zip, const std::string& name, const UnreadFile& file) {
    const bool isPacked = name.ends_with(".ogg") || name.ends_with(".png");
    return addFile(zip, name, zip_source_file(zip, toText(file.path).c_str(), 0, -1),
                   isPacked ? ZIP_CM_STORE : ZIP_CM_DEFLATE, isPacked ? 0 : 6);
}

} // namespace

std::string writeZip(const Archive& archive, const UnreadFiles& others) {
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_t* zip = buffer ? zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (!zip)
        throw std::bad_alloc();
    zip_source_keep(buffer.get());
    bool good = true;
    for (const auto& [name, entry] : archive.entries)
        good = good && addFromMemory(zip, entry);
    for (const auto& [name, file] : others)
        good = good && addFromDisk(zip, name, file);
    if (!good || zip_close(zip) != 0) {
        const std::string why = zip_strerror(zip);
        zip_discard(zip);
        throw Failure("cannot build the zip: {}. Check the names and the permissions of the pack's files", why);
    }
    zip_stat_t stat;
    if (zip_source_stat(buffer.get(), &stat) != 0 || zip_source_open(buffer.get()) != 0)
        throw std::bad_alloc();
    std::string bytes(static_cast<std::size_t>(stat.size), '\0');
    zip_source_read(buffer.get(), bytes.data(), bytes.size());
    zip_source_close(buffer.get());
    return bytes;
}

} // namespace vpfx
