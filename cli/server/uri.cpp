#include "cli/server/uri.hpp"

#include "core/text/strings.hpp"

#include <charconv>
#include <fmt/format.h>

namespace vpfx::server {

std::string pathOfUri(std::string_view uri, bool windows) {
    if (lower(uri.substr(0, 5)) != "file:")
        return "";
    std::string path;
    for (std::size_t at = 5; at < uri.size(); ++at) {
        unsigned byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool escaped =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(byte) : uri[at];
        at += escaped ? 2 : 0;
    }
    for (const std::string_view local : {"///", "//localhost/"})
        if (path.starts_with(local))
            path.erase(0, local.size() - 1);
    return windows && path.size() > 2 && path[2] == ':' ? upper(path.substr(1, 1)) + path.substr(2) : path;
}

std::string escapedForUri(std::string_view path) {
    std::string text;
    for (const char c : path)
        text += isWordChar(c) || c == '/' || c == '.' || c == '-' || c == '~'
                    ? std::string(1, c)
                    : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    return text;
}

} // namespace vpfx::server
