#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

bool matchesWhole(std::string_view pattern, std::string_view path) {
    std::vector<char> reached(path.size() + 1, 0); // reached[i]: the pattern so far can end at path[i]
    reached[0] = 1;
    while (!pattern.empty()) {
        const bool folders = pattern.starts_with("**/");
        const bool deep = pattern.starts_with("**");
        std::vector<char> next(reached.size(), 0);
        bool open = false;
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const bool afterSlash = i > 0 && path[i - 1] == '/';
            if (pattern[0] == '*') {
                open = reached[i] || (open && (deep || !afterSlash));
                next[i] = static_cast<char>(reached[i] || (open && (!folders || afterSlash)));
            } else if (i > 0 && reached[i - 1]) {
                next[i] = static_cast<char>(pattern[0] == '?' ? !afterSlash : pattern[0] == path[i - 1]);
            }
        }
        reached = std::move(next);
        const std::size_t signs = deep ? 2 : 1;
        pattern.remove_prefix(folders ? 3 : signs);
    }
    for (std::size_t i = 0; i < path.size(); ++i)
        if (reached[i] && path[i] == '/')
            return true;
    return reached.back() != 0;
}

} // namespace

std::string lower(std::string_view text) {
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), toLower);
    return result;
}

std::string upper(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        c = isLower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    return result;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return toLower(x) == toLower(y); });
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && static_cast<unsigned char>(text.front()) <= ' ')
        text.remove_prefix(1);
    while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ')
        text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = text.find(separator); at != npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    result += text;
    return result;
}

std::size_t findWord(std::string_view text, std::string_view word, std::size_t from) {
    for (std::size_t at = word.empty() ? npos : text.find(word, from); at != npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !isWordChar(text[at - 1])) && (end == text.size() || !isWordChar(text[end])))
            return at;
    }
    return npos;
}

std::size_t timesSpelled(std::string_view text, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = findWord(text, word); at != npos; at = findWord(text, word, at + 1))
        ++count;
    return count;
}

std::string counted(std::size_t count, std::string_view noun) {
    const bool hisses = noun.ends_with('s') || noun.ends_with('x');
    const std::string_view plural = hisses ? "es" : "s";
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural);
}

std::string wrap(std::string_view text, std::size_t width) {
    std::string result(text);
    std::size_t lineStart = 0;
    std::size_t lastSpace = 0;
    for (std::size_t at = 0; at < result.size(); ++at) {
        if (result[at] == '\n')
            lineStart = at + 1;
        else if (result[at] == ' ')
            lastSpace = at;
        if (at >= lineStart + width && lastSpace > lineStart) {
            result[lastSpace] = '\n';
            lineStart = lastSpace + 1;
        }
    }
    return result;
}

std::string_view baseName(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string normalisedPath(std::string_view path) {
    std::vector<std::string_view> parts;
    for (const std::string_view part : split(path, '/'))
        if (part == ".." && !parts.empty())
            parts.pop_back();
        else if (!part.empty() && part != ".")
            parts.push_back(part);
    return join(parts, "/");
}

std::string_view withoutExtension(std::string_view path) {
    return path.substr(0, contains(baseName(path), ".") ? path.rfind('.') : npos);
}

bool isDeviceName(std::string_view stem) {
    const bool isPort =
        stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && isDigit(stem[3]) && stem[3] != '0';
    return isPort || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

std::string_view folderOf(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

bool matchesGlob(std::string_view pattern, std::string_view path) {
    if (pattern.ends_with('/'))
        pattern.remove_suffix(1);
    if (!contains(pattern, "/"))
        return matchesWhole("**/" + std::string(pattern), path);
    if (pattern.starts_with("./") || pattern.starts_with('/'))
        pattern.remove_prefix(pattern.find('/') + 1);
    return matchesWhole(pattern, path);
}

} // namespace vpfx
