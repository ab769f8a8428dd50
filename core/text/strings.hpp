#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vpfx {

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isWordChar(char c) {
    return isUpper(c) || isLower(c) || isDigit(c) || c == '_';
}
constexpr bool isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr char toLower(char c) {
    return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != npos;
}

template <class Range, class Value>
bool has(const Range& range, const Value& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <class Range, class Predicate>
bool anyOf(const Range& range, const Predicate& predicate) {
    return std::any_of(std::begin(range), std::end(range), predicate);
}

template <class Range, class Predicate>
bool allOf(const Range& range, const Predicate& predicate) {
    return std::all_of(std::begin(range), std::end(range), predicate);
}

/// The first element that satisfies the predicate, or null.
template <class Range, class Predicate>
auto findIf(Range&& range, Predicate predicate) -> decltype(&*std::begin(range)) {
    const auto found = std::find_if(std::begin(range), std::end(range), std::move(predicate));
    return found == std::end(range) ? nullptr : &*found;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
    std::string result;
    std::string_view before;
    for (const auto& part : parts) {
        result.append(before).append(part);
        before = separator;
    }
    return result;
}

std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Where a word next stands by itself, and not as part of a longer one; npos if nowhere.
std::size_t findWord(std::string_view text, std::string_view word, std::size_t from = 0);
std::size_t timesSpelled(std::string_view text, std::string_view word);

/// "1 pass", "2 passes".
std::string counted(std::size_t count, std::string_view noun);

/// Breaks each paragraph at spaces so that no line passes `width`.
std::string wrap(std::string_view text, std::size_t width);

/// The part of a pack path after its last slash.
std::string_view baseName(std::string_view path);

/// The part of a pack path up to and including its last slash.
std::string_view folderOf(std::string_view path);

/// A pack path with each `.` and `..` followed.
std::string normalisedPath(std::string_view path);
/// A pack path up to the last dot of its last part.
std::string_view withoutExtension(std::string_view path);

/// Whether Windows keeps this name, in lower case and with no extension, for a device.
bool isDeviceName(std::string_view stem);

/// `*` and `?` stay within a segment and `**` crosses them. A pattern without a slash matches at any depth, and one
/// that matches a folder matches all that it holds.
bool matchesGlob(std::string_view pattern, std::string_view path);

/// `wanted`, or that with the first number that makes it free.
template <class IsTaken>
std::string freeName(const std::string& wanted, IsTaken isTaken) {
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + '_' + std::to_string(number);
    return name;
}

} // namespace vpfx
