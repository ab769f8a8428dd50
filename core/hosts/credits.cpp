#include "core/hosts/credits.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr std::size_t longestCredit = 300;

/// What follows the first of these labels that opens the line; empty if none does.
std::string_view afterLabel(std::string_view line, std::initializer_list<std::string_view> labels) {
    for (const std::string_view label : labels)
        if (lower(line.substr(0, label.size())) == label)
            return trim(line.substr(label.size()));
    return {};
}

/// By the words of its notice. The more specific come first.
std::string_view licenceWordedIn(std::string_view text) {
    constexpr auto phrases = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"permission is hereby granted, free of charge", "MIT"},
         {"gnu lesser general public", "LGPL"},
         {"gnu general public", "GPL"},
         {"mozilla public license", "MPL"},
         {"apache license", "Apache-2.0"},
         {"redistribution and use in source and binary forms", "BSD"},
         {"attribution-noncommercial-sharealike", "CC BY-NC-SA"},
         {"cc by-nc-sa", "CC BY-NC-SA"},
         {"mit license", "MIT"},
         {"cc0", "CC0"},
         {"public domain", "public domain"}});
    const std::string folded = lower(text);
    const auto firstSpelled =
        std::ranges::min_element(phrases, {}, [&](const auto& phrase) { return findWord(folded, phrase.first); });
    return findWord(folded, firstSpelled->first) == npos ? "" : firstSpelled->second;
}

void addOnce(std::string& list, std::string_view item) {
    const std::string text = replaceBadBytes(shorten(trim(item), longestCredit));
    constexpr std::string_view more = "; and others";
    if (text.empty() || contains(lower(list), lower(text)) || list.ends_with(more))
        return;
    if (list.size() < longestCredit)
        list += (list.empty() ? "" : "; ") + text;
    else
        list += more;
}

} // namespace

void addCreditsIn(std::string_view text, Credits& credits) {
    constexpr std::size_t headBytes = 6000;
    const std::string_view head = text.substr(0, headBytes);
    std::string_view author;
    std::string_view licence;
    for (std::string_view line : split(head, '\n')) {
        line.remove_prefix(std::min(line.find_first_not_of("/*#- \t"), line.size()));
        line = trim(line.substr(0, line.find("*/")));
        if (author.empty())
            author = afterLabel(
                line, {"author:", "authors:", "credit:", "credits:", "by ", "created by ", "written by ", "made by "});
        if (author.empty() && !afterLabel(line, {"copyright (c)", "copyright 1", "copyright 2", "copyright ©"}).empty())
            author = line;
        if (licence.empty())
            licence = afterLabel(line, {"spdx-license-identifier:", "license:", "licence:"});
    }
    addOnce(credits.author, author);
    addOnce(credits.licence, licence.empty() ? licenceWordedIn(head) : licence);
}

void addNoticesNear(const std::string& folder, Collection& files, Credits& credits) {
    bool isFound = false;
    for (const std::string& path : files.namesIn(folder)) {
        if (!isLicenceFile(path.substr(folder.size())))
            continue;
        isFound = true;
        const std::string text = files.bytesOf(path, &Limits::shaderMegabytes);
        if (anyOf(credits.notices, [&](const NewFile& known) { return known.text == text; }))
            continue;
        const std::string name =
            credits.notices.empty() ? "LICENSE.txt" : fmt::format("LICENSE_{}.txt", credits.notices.size() + 1);
        credits.notices.push_back({name, text});
        if (const std::string_view worded = licenceWordedIn(text); credits.licence.empty())
            credits.licence = worded.empty() ? "see " + name : std::string(worded);
    }
    if (!isFound && !folder.empty())
        addNoticesNear(std::string(folderOf(folder.substr(0, folder.size() - 1))), files, credits);
}

} // namespace vpfx::port
