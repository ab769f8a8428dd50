#include "core/text/mapped_text.hpp"

#include <algorithm>

namespace vpfx {

void MappedText::copy(const Source& file, Span span, const IncludeChain& chain) {
    invent(span.of(file.text()), {{&file, span}, chain});
}

void MappedText::invent(std::string_view text, const Origin& origin) {
    if (text.empty())
        return;
    pieces_.push_back({text_.size(), origin});
    text_ += text;
}

void MappedText::copy(const MappedText& other, Span span) {
    while (span.begin < span.end) {
        const Span part{span.begin, std::min(span.end, other.endOf(other.pieceAt(span.begin)))};
        invent(part.of(other.text_), other.originOf(part));
        span.begin = part.end;
    }
}

MappedText MappedText::replaced(Span span, std::string_view text, const Origin& origin) const {
    MappedText result;
    result.text_.reserve(text_.size() + text.size());
    result.copy(*this, {0, span.begin});
    result.invent(text, origin);
    result.copy(*this, {span.end, text_.size()});
    return result;
}

std::size_t MappedText::pieceAt(std::size_t offset) const {
    const auto after = std::upper_bound(pieces_.begin(), pieces_.end(), offset,
                                        [](std::size_t at, const Piece& piece) { return at < piece.begin; });
    return static_cast<std::size_t>(after - pieces_.begin()) - 1;
}

std::size_t MappedText::endOf(std::size_t piece) const {
    return piece + 1 < pieces_.size() ? pieces_[piece + 1].begin : text_.size();
}

void MappedText::copy(const Source& file, Span span, const IncludeChain& chain, const Substitutions& substitutions) {
    if (const auto found = substitutions.find(&file); found != substitutions.end()) {
        for (const Substitution& one : found->second) {
            if (one.span.begin < span.begin || one.span.begin >= span.end || one.span.end > span.end)
                continue;
            copy(file, {span.begin, one.span.begin}, chain);
            invent(one.text, {{&file, one.span}, chain, WrittenBy::Choice});
            span.begin = one.span.end;
        }
    }
    copy(file, span, chain);
}

void MappedText::insertAfterLine(std::size_t offset, std::string_view lines, const Origin& origin) {
    const std::size_t at = nextLine(text_, offset);
    const bool ended = at == 0 || text_[at - 1] == '\n' || text_[at - 1] == '\r';
    *this = replaced({at, at}, std::string(ended ? "" : "\n").append(lines), origin);
}

Origin MappedText::originOf(Span span) const {
    if (pieces_.empty())
        return {};
    const std::size_t index = pieceAt(span.begin);
    Origin origin = pieces_[index].origin;
    if (origin.writer == WrittenBy::Author && origin.place.span) {
        const std::size_t base = origin.place.span->begin;
        const auto inFile = [&](std::size_t at) { return base + std::min(at, endOf(index)) - pieces_[index].begin; };
        origin.place.span = Span{inFile(span.begin), inFile(span.end)};
    }
    return origin;
}

bool MappedText::isAuthors(std::size_t offset) const {
    return !pieces_.empty() && pieces_[pieceAt(offset)].origin.writer == WrittenBy::Author;
}

Span MappedText::spanBy(WrittenBy writer) const {
    Span span;
    for (std::size_t at = 0; at < pieces_.size(); ++at)
        if (pieces_[at].origin.writer == writer)
            span = {span.end == 0 ? pieces_[at].begin : span.begin, endOf(at)};
    return span;
}

std::optional<std::size_t> MappedText::offsetOf(const Source& file, std::size_t offset) const {
    for (const auto& [begin, origin] : pieces_)
        if (const auto& span = origin.place.span;
            origin.writer == WrittenBy::Author && origin.place.file == &file && span && span->begin <= offset &&
            (offset < span->end || offset == file.text().size()) && offset <= span->end)
            return begin + offset - span->begin;
    return std::nullopt;
}

} // namespace vpfx
