#include "cli/server/transport.hpp"

#include "core/archive/limits.hpp"
#include "core/text/strings.hpp"

#include <charconv>

namespace vpfx::server {

std::optional<Json> Transport::receive() {
    constexpr std::size_t mostBytes = 64 * megabyte;
    constexpr int deepest = 100;
    constexpr std::string_view header = "content-length:";
    std::optional<std::size_t> length;
    // The header is looked for anywhere in a line, so that a wrong length costs one message.
    for (std::string line; std::getline(in_, line) && !(length && trim(line).empty());) {
        if (const std::size_t at = lower(line).rfind(header); at != npos) {
            const std::string_view digits = trim(std::string_view(line).substr(at + header.size()));
            std::from_chars(digits.data(), digits.data() + digits.size(), length.emplace(0));
        }
    }
    if (!in_ || !length)
        return std::nullopt;
    if (*length > mostBytes)
        return Json(Json::value_t::discarded);
    std::string body(*length, '\0');
    if (!in_.read(body.data(), static_cast<std::streamsize>(body.size())))
        return std::nullopt;
    return Json::parse(
        body, [](int depth, Json::parse_event_t, Json&) { return depth < deepest; }, false);
}

void Transport::send(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::lock_guard lock(sending_);
    out_ << "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body << std::flush;
}

} // namespace vpfx::server
