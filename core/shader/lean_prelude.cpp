#include "core/shader/lean_prelude.hpp"

#include "core/text/strings.hpp"

#include <array>
#include <unordered_set>

namespace vpfx {

namespace {

using WordSet = std::unordered_set<std::string_view>;

/// Those in comments too.
void addWords(std::string_view text, WordSet& words) {
    for (std::size_t begin = 0; begin < text.size();) {
        std::size_t end = begin;
        while (end < text.size() && isWordChar(text[end]))
            ++end;
        if (end > begin && !isDigit(text[begin]))
            words.insert(text.substr(begin, end - begin));
        begin = end + 1;
    }
}

/// By `##`, or by a line that goes on in the middle of a word.
bool mayGlueWords(std::string_view text) {
    for (std::size_t at = text.find('\\', 1); at != npos; at = text.find('\\', at + 1))
        if (isWordChar(text[at - 1]))
            return true;
    return contains(text, "##");
}

/// Whether nothing above the prelude can make any of it fail.
bool isPlainHead(std::string_view head, const Profile& profile) {
    if (head.ends_with(profile.injectedDefines))
        head.remove_suffix(profile.injectedDefines.size());
    constexpr auto versions = std::to_array<std::string_view>(
        {"#version 140", "#version 150", "#version 150 core", "#version 330", "#version 330 core"});
    return has(versions, trim(head));
}

} // namespace

std::optional<std::string> withLeanPrelude(std::string_view text, const Profile& profile) {
    const Prelude& prelude = profile.prelude;
    const std::size_t begin = text.find(prelude.text);
    if (prelude.text.empty() || begin == npos || !isPlainHead(text.substr(0, begin), profile) || mayGlueWords(text))
        return std::nullopt;
    WordSet named;
    addWords(text.substr(begin + prelude.text.size()), named);
    std::string lean(text);
    for (auto piece = prelude.pieces.rbegin(); piece != prelude.pieces.rend(); ++piece) {
        const std::string_view lines = piece->span.of(prelude.text);
        const auto lineCount = static_cast<std::size_t>(std::ranges::count(lines, '\n'));
        if (named.contains(piece->name))
            addWords(lines, named);
        else
            lean.replace(begin + piece->span.begin, lines.size(), lineCount, '\n');
    }
    return lean;
}

} // namespace vpfx
