#include "core/archive/archive.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx {

const Entry* Archive::find(std::string_view name) const {
    auto found = entries.find(name);
    if (found == entries.end())
        found = entries.find(std::string(name) + '/');
    return found == entries.end() ? nullptr : &found->second;
}

const Entry* Archive::file(std::string_view name) const {
    const Entry* entry = find(name);
    return entry && !entry->isFolder() ? entry : nullptr;
}

Entry& Archive::put(const std::string& name, std::string bytes) {
    unread.erase(name);
    return entries[name] = Entry{std::make_shared<const Source>(name, std::move(bytes))};
}

void Archive::stopAt(LimitHit hit) {
    entries.clear();
    limit = std::move(hit);
}

bool isLicenceFile(std::string_view name) {
    const std::string folded = lower(name);
    const bool isText = !contains(folded, ".") || folded.ends_with(".txt") || folded.ends_with(".md");
    return isText && !name.ends_with('/') &&
           (folded.starts_with("licen") || folded.starts_with("copying") || folded.starts_with("unlicense"));
}

std::string_view junkPart(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {".ds_store", "__macosx", "thumbs.db", "desktop.ini", ".git", ".svn", ".hg", ".idea"});
    constexpr auto endings = std::to_array<std::string_view>({"~", ".bak", ".swp", ".swo", ".orig", ".tmp"});
    std::size_t end = 0;
    for (const std::string_view segment : split(name, '/')) {
        const std::string part = lower(segment);
        end += part.size() + 1;
        if (has(names, part) || part.starts_with("._") || (part.starts_with('#') && part.ends_with('#')) ||
            anyOf(endings, [&](std::string_view ending) { return part.ends_with(ending); }))
            return name.substr(0, end - 1);
    }
    return {};
}

LimitHit tooLarge(std::string_view largest, std::size_t bytes) {
    return {&Limits::unpackedMegabytes,
            fmt::format("the pack's files are too large; the largest is {}, at {} MB or more", quote(largest),
                        bytes / megabyte)};
}

} // namespace vpfx
