#include "core/system/files.hpp"

#include "core/text/failure.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <random>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace vpfx {

namespace {

/// Whether the path is a name for something that is already open, such as /dev/stdout.
bool namesStream(fs::path path) {
    for (int links = 0; links < 40; ++links) {
        const std::string folder = toText(realPath(fs::absolute(path).parent_path()));
        if (folder == "/dev" || folder == "/dev/fd" || folder.starts_with("/proc/"))
            return true;
        if (!fs::is_symlink(path))
            break;
        path = path.parent_path() / fs::read_symlink(path);
    }
    return false;
}

/// False where only another user could give it that owner.
bool copyOwner([[maybe_unused]] const fs::path& from, [[maybe_unused]] const fs::path& to) {
#ifdef _WIN32
    return true;
#else
    struct stat old {};
    return stat(from.c_str(), &old) == 0 && chown(to.c_str(), old.st_uid, old.st_gid) == 0;
#endif
}

bool hasOtherNames(const fs::path& file) {
#ifdef _WIN32
    // MinGW's library counts no links.
    const HANDLE handle = CreateFileW(file.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                      OPEN_EXISTING, 0, nullptr);
    BY_HANDLE_FILE_INFORMATION facts{};
    GetFileInformationByHandle(handle, &facts);
    CloseHandle(handle);
    return facts.nNumberOfLinks > 1;
#else
    return fs::hard_link_count(file) > 1;
#endif
}

void replaceWith(const fs::path& draft, const fs::path& target) {
#ifdef _WIN32
    // This keeps the old file's owner and access list.
    if (ReplaceFileW(target.c_str(), draft.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr))
        return;
#endif
    fs::rename(draft, target);
}

[[noreturn]] void failToWrite(const fs::path& path, const std::system_error& error) {
    throw Failure("cannot write {}: {}. Check the path, its permissions and the free space", toText(path),
                  error.code().message());
}

} // namespace

fs::path toPath(std::string_view text) {
#ifdef _WIN32
    return std::u8string(text.begin(), text.end());
#else
    return text;
#endif
}

std::string toText(const fs::path& path) {
#ifdef _WIN32
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
#else
    return path.native();
#endif
}

std::string asTyped(const fs::path& path) {
    const std::string text = toText(path);
    return text.find(' ') == std::string::npos ? text : '"' + text + '"';
}

std::string readFile(const fs::path& path, std::uint64_t most, std::uint64_t offset) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    if (error)
        throw Failure("cannot read {}: {}. Check the path", toText(path), error.message());
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(static_cast<std::size_t>(std::min(most, size - std::min(size, offset))), '\0');
    stream.seekg(static_cast<std::streamoff>(offset));
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!stream.is_open() || stream.bad())
        throw Failure("cannot read {}: {}. Check its permissions", toText(path), std::strerror(errno));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

std::size_t sizeOfFile(const fs::path& path) {
    return static_cast<std::size_t>(std::min<std::uintmax_t>(fs::file_size(path), SIZE_MAX));
}

bool isReadOnly(const fs::path& path) {
    std::error_code absent;
    const fs::file_status status = fs::status(path, absent);
    return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

void requireWritable(const fs::path& path) {
    if (isReadOnly(path))
        throw Failure("{} is read-only. Make it writable, and run this again", toText(path));
}

fs::path hiddenSiblingOf(const fs::path& path) {
    return path.parent_path() / toPath(fmt::format(".vpfx-lint-{:08x}.tmp", std::random_device()()));
}

void writeDirectly(const fs::path& path, std::string_view bytes, std::ios::openmode mode) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary | mode);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (!stream)
        throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

void createEmptyFile(const fs::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY, _S_IREAD | _S_IWRITE);
#else
    const int file = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
#endif
    if (file < 0)
        throw std::system_error(errno, std::generic_category());
    close(file);
}

PendingWrite::Draft::~Draft() {
    std::error_code ignored;
    fs::remove(path, ignored);
}

PendingWrite::PendingWrite(fs::path path, std::string_view bytes) : path_(std::move(path)), bytes_(bytes) {
    try {
        if (fs::exists(path_) &&
            (!fs::is_regular_file(path_) || namesStream(path_))) // a device or a pipe must not be replaced
            return;
        requireWritable(path_);
        const fs::path target = fs::weakly_canonical(fs::absolute(path_));
        fs::create_directories(target.parent_path());
        draft_.emplace().path = hiddenSiblingOf(target);
        writeDirectly(draft_->path, bytes);
    } catch (const std::system_error& error) {
        failToWrite(path_, error);
    }
}

void PendingWrite::finish() {
    try {
        if (!draft_)
            return writeDirectly(path_, bytes_, std::ios::app);
        const fs::path target = fs::weakly_canonical(fs::absolute(path_));
        const fs::file_status old = fs::status(target);
        if (fs::exists(old) && (hasOtherNames(target) || !copyOwner(target, draft_->path))) {
            fs::remove(draft_->path); // it has shown that there is room
            return writeDirectly(target, bytes_);
        }
        if (fs::exists(old))
            fs::permissions(draft_->path, old.permissions());
        replaceWith(draft_->path, target);
    } catch (const std::system_error& error) {
        failToWrite(path_, error);
    }
}

void writeFile(const fs::path& path, std::string_view bytes) {
    PendingWrite(path, bytes).finish();
}

void renameFile(const fs::path& from, const fs::path& to) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(to, error)) && !sameFile(from, to))
        throw Failure("cannot rename {}: {} already exists. Remove one of the two", toText(from), toText(to));
    const Uninterrupted wholeRename;
    // Where case does not matter, a rename that changes only case can do nothing, so it goes by way of a third name.
    fs::path between = from;
    if (sameFile(from, to))
        between += fmt::format("-{:08x}", std::random_device()());
    error.clear();
    if (between != from)
        fs::rename(from, between, error);
    if (!error)
        fs::rename(between, to, error);
    if (!error)
        return;
    std::error_code ignored;
    fs::rename(between, from, ignored);
    throw Failure("cannot rename {}: {}. Close any program that has it open", toText(from), error.message());
}

fs::path realPath(const fs::path& path) {
#ifdef _WIN32
    // MinGW's library knows nothing of links.
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return {};
    std::wstring name(32768, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(file);
    return name.starts_with(LR"(\\?\UNC\)") ? L"\\" + name.substr(7)
                                            : name.substr(std::min<std::size_t>(name.size(), 4));
#else
    std::error_code broken;
    return fs::canonical(path, broken);
#endif
}

bool sameFile(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

std::optional<std::string> pathWithin(const fs::path& folder, const fs::path& path) {
    const fs::path relative =
        fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
    if (relative.empty() || *relative.begin() == "..")
        return std::nullopt;
    return toText(relative);
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool isTaken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

} // namespace vpfx
