#include "core/json/spot.hpp"

#include "core/text/strings.hpp"
#include <span>

namespace vpfx {

JsonSpot spotIn(const Source& file, std::size_t offset) {
    const std::string_view text = file.text();
    struct Open {
        bool isObject;
        std::string key{};
        bool hasColon = false;
    };
    std::vector<Open> open;
    JsonSpot spot;
    spot.word = {offset, offset};
    for (std::size_t at = 0; at < offset; ++at) {
        const char c = text[at];
        if (c == '"' || isWordChar(c)) {
            const std::size_t begin = c == '"' ? at + 1 : at;
            std::size_t end = begin;
            while (end < text.size() &&
                   (c == '"' ? text[end] != '"' && text[end] != '\n' && text[end] != '\r' : isWordChar(text[end])))
                end += text[end] == '\\' && end + 1 < text.size() ? 2U : 1U;
            if (!open.empty() && open.back().isObject && !open.back().hasColon)
                open.back().key = text.substr(begin, end - begin);
            if (offset <= end) {
                spot.word = {begin, c == '"' && text.substr(end, 1) != "\"" ? offset : end};
                spot.inString = c == '"';
            }
            at = c == '"' ? end : end - 1;
        } else if (text.substr(at, 2) == "//") {
            at = nextLine(text, at) - 1;
        } else if (c == '{' || c == '[') {
            open.push_back({c == '{'});
        } else if (!open.empty() && (c == '}' || c == ']')) {
            open.pop_back();
        } else if (!open.empty() && (c == ':' || c == ',')) {
            open.back().hasColon = c == ':';
        }
    }
    if (open.empty() || !open.back().isObject)
        return spot;
    for (const Open& outer : std::span(open).first(open.size() - 1))
        if (outer.isObject)
            spot.path.push_back(outer.key);
    spot.isInObject = true;
    spot.key = open.back().key;
    spot.onKey = !open.back().hasColon;
    return spot;
}

} // namespace vpfx
