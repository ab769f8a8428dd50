#include "rules/archive/names.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

/// Lower case for the Latin-1, Greek and Cyrillic alphabets.
std::string foldCase(std::string_view name) {
    std::string folded;
    for (std::size_t at = 0; at < name.size(); at += codePointAt(name, at).length) {
        const char32_t c = codePointAt(name, at).value;
        const bool capital = (c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
                             (c >= 0x391 && c <= 0x3A9) || (c >= 0x410 && c <= 0x42F);
        appendUtf8(folded, capital ? c + 0x20 : c);
    }
    return folded;
}

std::string_view whyWindowsRefuses(std::string_view segment) {
    if (isDeviceName(lower(segment.substr(0, segment.find('.')))))
        return "it is the name of a device";
    if (segment != "." && (segment.ends_with('.') || segment.ends_with(' ')))
        return "it ends in a dot or a space";
    const auto forbidden = [](char c) { return static_cast<unsigned char>(c) < ' ' || contains("<>:\"|?*", {&c, 1}); };
    return anyOf(segment, forbidden) ? "it has a control character, or one of < > : \" | ? *" : "";
}

void checkUnportableName(const Facts& facts, Sink& out) {
    std::map<std::string, const Entry*> files;
    for (const auto& [name, entry] : facts.pack.archive.entries) {
        if (entry.isFolder() || leavesPack(name) || !junkPart(name).empty())
            continue;
        for (const std::string_view segment : split(name, '/'))
            if (const std::string_view why = whyWindowsRefuses(segment); !why.empty())
                out.add(entry.place(), "Windows cannot create {}: {}", quote(segment), why)
                    .cause("unportable " + std::string(segment))
                    .help("rename it");
        if (const auto [other, fresh] = files.emplace(foldCase(name), &entry); !fresh)
            out.add(entry.place(), "{} and {} are one file on Windows and macOS", quote(name),
                    quote(other->second->name()))
                .help("rename or remove one of them");
    }
    for (const auto& [name, entry] : files)
        if (const auto inner = files.lower_bound(name + '/');
            inner != files.end() && inner->first.starts_with(name + '/'))
            out.add(entry->place(), "{} is both a file and the folder of {}", quote(entry->name()),
                    quote(inner->second->name()))
                .help("rename one of them");
}

} // namespace

Rule unportableName() {
    return {.code = "Z105",
            .name = "unportable-name",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Names collide on Windows or macOS, or Windows cannot create one.",
            .inGame = "files under shaders/ are written to disk, where this can fail or overwrite another file",
            .explanation =
                "Windows and macOS take names that differ only in case as one file. Windows also refuses device names "
                "such as `aux` and `con` with any extension, a final dot or space, and the characters < > : \" | ? *.",
            .example = onePass({"aux.txt", "", "text", ExampleEdit::Write}),
            .check = checkUnportableName};
}

} // namespace vpfx::rules
