#include "cli/preview/dropped_effect.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <charconv>

namespace vpfx::preview {

bool isPlainPath(std::string_view path) {
    return path.find_first_of("\\:") == npos &&
           !anyOf(split(path, '/'), [](std::string_view part) { return part.empty() || part == "." || part == ".."; });
}

FolderFiles droppedFilesIn(std::string_view body) {
    const auto take = [&](std::size_t length, std::size_t after) {
        if (length > body.size() || after > body.size() - length)
            throw Failure("the files did not arrive whole. Drop them again");
        return std::exchange(body, body.substr(length + after)).substr(0, length);
    };
    FolderFiles files;
    while (!body.empty()) {
        const std::string_view path = take(body.find('\0'), 1);
        const std::string_view digits = take(body.find('\0'), 1);
        std::size_t size = npos;
        std::from_chars(digits.data(), digits.data() + digits.size(), size);
        if (!isPlainPath(path))
            throw Failure("{} is a name that not every system can have. Rename it, and drop it again", quote(path));
        files.emplace(path, take(size, 0));
    }
    return files;
}

std::vector<std::string> notesOn(const ImportNotes& notes) {
    std::vector<std::string> texts;
    texts.reserve(notes.gaps.size());
    for (const port::MarkedGap& gap : notes.gaps)
        texts.push_back(fmt::format("`{}:{}`: {}", gap.file, gap.line, gap.sentence()));
    for (const std::string& fix : notes.fixes)
        texts.push_back("Fixed " + fix);
    texts.insert(texts.end(), notes.faultsOfOriginal.begin(), notes.faultsOfOriginal.end());
    texts.insert(texts.end(), notes.remarks.begin(), notes.remarks.end());
    return texts;
}

} // namespace vpfx::preview
