#include "core/report/diff.hpp"

#include "core/report/places.hpp"
#include "core/text/strings.hpp"
#include <fmt/format.h>

namespace vpfx {

namespace {

using Lines = std::vector<std::string_view>;

Lines linesOf(std::string_view text) {
    Lines lines;
    for (std::size_t at = 0; at < text.size(); at += lines.back().size())
        lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size() - 1) + 1 - at));
    return lines;
}

struct DiffLine {
    char mark;
    std::string_view text;
};

/// Fixes change a line or two at a time, so after a difference the nearest matching pair of lines is the right one.
std::vector<DiffLine> align(const Lines& a, const Lines& b) {
    constexpr std::size_t farthest = 200;
    std::vector<DiffLine> result;
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
        std::pair skip(a.size() - i, b.size() - j);
        for (std::size_t distance = 0; distance < std::min(farthest, skip.first + skip.second); ++distance)
            for (std::size_t left = 0; left <= distance; ++left)
                if (i + left < a.size() && j + distance - left < b.size() && a[i + left] == b[j + distance - left])
                    skip = {left, distance - left};
        for (; skip.first > 0; --skip.first)
            result.push_back({'-', a[i++]});
        for (; skip.second > 0; --skip.second)
            result.push_back({'+', b[j++]});
        if (i < a.size() && j < b.size()) {
            result.push_back({' ', a[i++]});
            ++j;
        }
    }
    return result;
}

std::string hunksOf(const std::vector<DiffLine>& lines) {
    constexpr std::size_t context = 3;
    const auto isShown = [&](std::size_t at) {
        const std::size_t from = at - std::min(at, context);
        return anyOf(std::span(lines).subspan(from, std::min(at + context + 1, lines.size()) - from),
                     [](const DiffLine& line) { return line.mark != ' '; });
    };
    std::string text;
    std::size_t oldLine = 0;
    std::size_t newLine = 0;
    for (std::size_t at = 0; at < lines.size(); ++at, ++oldLine, ++newLine) {
        const std::size_t oldStart = oldLine;
        const std::size_t newStart = newLine;
        std::string body;
        for (; at < lines.size() && isShown(at); ++at) {
            oldLine += lines[at].mark == '+' ? 0 : 1;
            newLine += lines[at].mark == '-' ? 0 : 1;
            body.append(1, lines[at].mark)
                .append(lines[at].text)
                .append(lines[at].text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
        }
        if (!body.empty())
            text += fmt::format("@@ -{},{} +{},{} @@\n{}", oldStart + 1, oldLine - oldStart, newStart + 1,
                                newLine - newStart, body);
    }
    return text;
}

} // namespace

std::string unifiedDiff(const Change& change, std::string_view folder) {
    std::string text;
    Archive added = change.after;
    for (const auto& [name, entry] : change.before.entries) {
        const Entry& fixed = change.after.entries.at(change.newName(name));
        added.entries.erase(fixed.name());
        if (fixed.name() == name && fixed.text() == entry.text())
            continue;
        const std::string from = placeText(folder, {name});
        const std::string to = placeText(folder, {fixed.name()});
        text += fmt::format("diff --git a/{} b/{}\n", from, to);
        if (from != to)
            text += fmt::format("rename from {}\nrename to {}\n", from, to);
        if (fixed.text() != entry.text())
            text += fmt::format("--- a/{0}{2}\n+++ b/{1}{2}\n", from, to, contains(from, " ") ? "\t" : "") +
                    hunksOf(align(linesOf(entry.text()), linesOf(fixed.text())));
    }
    for (const auto& [name, entry] : added.entries)
        text += fmt::format("diff --git a/{0} b/{0}\nnew file mode 100644\n--- /dev/null\n+++ b/{0}{1}\n",
                            placeText(folder, {name}), contains(folder, " ") ? "\t" : "") +
                replaceAll(hunksOf(align({}, linesOf(entry.text()))), "@@ -1,0 ", "@@ -0,0 ");
    return text;
}

} // namespace vpfx
