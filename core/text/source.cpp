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
    std::vector<std::uint32_t>& starts = index_->lineStarts;
    std::call_once(index_->made, [&] {
        starts.push_back(0);
        for (std::size_t at = 0; at < text_.size();) {
            at = nextLine(text_, at);
            if (text_[at - 1] == '\n' || text_[at - 1] == '\r')
                starts.push_back(static_cast<std::uint32_t>(at));
        }
    });
    return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

std::size_t Source::offsetOfLine(std::size_t line) const {
    if (line <= 1)
        return text_.starts_with(utf8Bom) ? utf8Bom.size() : 0;
    return line > lineNumber(text_.size()) ? text_.size() : index_->lineStarts[line - 1];
}

Position Source::position(std::size_t offset) const {
    const std::size_t line = lineNumber(offset);
    // Places are mostly asked for in order, so counting goes on from the last one: a line may be megabytes long.
    const std::lock_guard lock(index_->mutex);
    Position& last = index_->last;
    std::size_t& from = index_->lastOffset;
    if (last.line != line || from > offset || from < utf8Bom.size()) {
        from = std::min(lineAt(offset).begin, offset);
        last = {line, 1};
    }
    last.column += countCodePoints(text().substr(from, offset - from));
    from = offset;
    return last;
}

Span Source::wholeLineAt(std::size_t offset) const {
    const std::size_t line = lineNumber(offset);
    return {offsetOfLine(line), offsetOfLine(line + 1)};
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
