#include "core/system/channel.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace vpfx {

namespace {

template <class Byte, class Call>
bool transfer(Byte* data, std::size_t size, Call call) {
    while (size > 0) {
        const auto done = call(data, static_cast<unsigned>(std::min<std::size_t>(size, 1U << 24U)));
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        data += done;
        size -= static_cast<std::size_t>(done);
    }
    return true;
}

} // namespace

Channel::~Channel() {
    close(input_);
    close(output_);
}

Channel Channel::toParent() {
    const int output = dup(1);
    dup2(2, 1);
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(output, _O_BINARY);
#endif
    return {0, output};
}

void Channel::widenOutput() const {
#ifdef F_SETPIPE_SZ
    fcntl(output_, F_SETPIPE_SZ, 1 << 20);
#endif
}

void Channel::send(std::string_view message) const {
    const auto put = [this](const char* data, unsigned size) { return write(output_, data, size); };
    const std::uint64_t size = message.size();
    if (transfer(reinterpret_cast<const char*>(&size), sizeof size, put))
        transfer(message.data(), message.size(), put);
}

std::optional<std::string> Channel::receive() const {
    const auto get = [this](char* data, unsigned size) { return read(input_, data, size); };
    std::uint64_t size = 0;
    if (!transfer(reinterpret_cast<char*>(&size), sizeof size, get))
        return std::nullopt;
    std::string message(size, '\0');
    if (!transfer(message.data(), message.size(), get))
        return std::nullopt;
    return message;
}

} // namespace vpfx
