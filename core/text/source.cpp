#include "core/text/source.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx {

std::size_t nextLine(std::string_view text, std::size_t offset) {
    while (offset < text.size() && text[offset] != '\n' && text[offset] != '\r')
        ++offset;
    return offset >= text.size() ? text.size() : offset + (text.substr(offset, 2) == "\r\n" ? 2 : 1);
}

std::size_t Source::lineNumber(std::size_t offset) const {
    if (lineStarts_.empty()) {
        lineStarts_.push_back(0);
        for (std::size_t at = 0; at < text_.size();) {
            at = nextLine(text_, at);
            if (text_[at - 1] == '\n' || text_[at - 1] == '\r')
                lineStarts_.push_back(static_cast<std::uint32_t>(at));
        }
    }
    return static_cast<std::size_t>(std::upper_bound(lineStarts_.begin(), lineStarts_.end(), offset) -
                                    lineStarts_.begin());
}

Position Source::position(std::size_t offset) const {
    const std::size_t line = lineNumber(offset);
    // Places are mostly asked for in order, so counting goes on from the last one: a line may be megabytes long.
    if (last_.line != line || lastOffset_ > offset || lastOffset_ < utf8Bom.size()) {
        lastOffset_ = std::min(lineAt(offset).begin, offset);
        last_ = {line, 1};
    }
    last_.column += countCodePoints(text().substr(lastOffset_, offset - lastOffset_));
    lastOffset_ = offset;
    return last_;
}

Span Source::wholeLineAt(std::size_t offset) const {
    const std::size_t line = lineNumber(offset);
    const std::size_t begin = line == 1 && text_.starts_with(utf8Bom) ? utf8Bom.size() : lineStarts_[line - 1];
    return {begin, line < lineStarts_.size() ? lineStarts_[line] : text_.size()};
}

Span Source::lineAt(std::size_t offset) const {
    Span line = wholeLineAt(offset);
    while (line.end > line.begin && (text_[line.end - 1] == '\n' || text_[line.end - 1] == '\r'))
        --line.end;
    return line;
}

std::string_view Source::lineEnd() const {
    const Span end{lineAt(0).end, wholeLineAt(0).end};
    return end.size() == 0 ? "\n" : end.of(text_);
}

} // namespace vpfx
