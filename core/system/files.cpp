#include "core/system/files.hpp"

#include "core/text/failure.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace vpfx {

namespace {

std::atomic<const fs::path::value_type*> unfinishedFile{nullptr};

void writeDirectly(const fs::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    if (!stream)
        throw std::system_error(errno != 0 ? errno : EIO, std::generic_category());
}

/// A hidden sibling of the file being written, which goes away unless it is renamed into place.
class Draft {
public:
    explicit Draft(const fs::path& target)
        : path_(target.parent_path() / fmt::format(".vpfx-lint-{:08x}.tmp", std::random_device()())) {
        unfinishedFile = path_.c_str();
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        fs::remove(path_, ignored);
        unfinishedFile = nullptr;
    }
    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

#ifdef _WIN32
BOOL WINAPI finishFileBeforeExit(DWORD /*event*/) {
    // An open file cannot be deleted here, but this runs on a thread of its own and can wait for the write.
    while (unfinishedFile != nullptr)
        Sleep(1);
    return FALSE;
}
#else
void removeFileAndDie(int number) {
    if (const char* path = unfinishedFile)
        unlink(path);
    std::signal(number, SIG_DFL);
    std::raise(number);
}
#endif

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

std::string readFile(const fs::path& path, std::size_t most, std::size_t offset) {
    std::error_code error;
    const std::size_t size = fs::file_size(path, error);
    if (error)
        throw Failure("cannot read {}: {}. Check the path", toText(path), error.message());
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(std::min(most, size - std::min(size, offset)), '\0');
    stream.seekg(static_cast<std::streamoff>(offset));
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!stream.is_open() || stream.bad())
        throw Failure("cannot read {}: {}. Check its permissions", toText(path), std::strerror(errno));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    try {
        const fs::file_status old = fs::status(path);
        if (fs::exists(old) && !fs::is_regular_file(old)) // a device or a pipe must not be replaced
            return writeDirectly(path, bytes);
        const fs::path target = fs::weakly_canonical(fs::absolute(path));
        fs::create_directories(target.parent_path());
        const Draft draft(target);
        writeDirectly(draft.path(), bytes);
        if (fs::exists(old))
            fs::permissions(draft.path(), old.permissions());
        fs::rename(draft.path(), target);
    } catch (const std::system_error& error) {
        throw Failure("cannot write {}: {}. Check the path, its permissions and the free space", toText(path),
                      error.code().message());
    }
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

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

void installSignalHandlers() {
#ifdef _WIN32
    SetConsoleCtrlHandler(finishFileBeforeExit, TRUE);
#else
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, removeFileAndDie);
    if (std::signal(SIGHUP, removeFileAndDie) == SIG_IGN) // under nohup
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

} // namespace vpfx
