#include "core/port/text_edits.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

void TextEdits::rewrite(Span span, std::vector<Part> parts) {
    const auto keeps = [&](std::size_t at) {
        return anyOf(parts, [&](const Part& part) {
            const Span* kept = std::get_if<Span>(&part);
            return kept && kept->begin <= at && at < kept->end;
        });
    };
    for (std::size_t at = span.begin; at < span.end; ++at)
        isReplaced_[at] = isReplaced_[at] || !keeps(at);
    changes_.push_back({span, std::move(parts)});
}

void TextEdits::remove(Span span) {
    const auto isBlank = [&](std::size_t at) { return text_[at] == ' ' || text_[at] == '\t'; };
    Span wide = span;
    while (wide.begin > 0 && isBlank(wide.begin - 1))
        --wide.begin;
    while (wide.end < text_.size() && isBlank(wide.end))
        ++wide.end;
    const bool startsLine = wide.begin == 0 || text_[wide.begin - 1] == '\n';
    const bool endsLine = wide.end == text_.size() || text_[wide.end] == '\n' || text_[wide.end] == '\r';
    replace(startsLine && endsLine ? Span{wide.begin, nextLine(text_, wide.end)} : Span{span.begin, wide.end}, "");
}

void TextEdits::write(Span span, std::span<Change> changes, std::string& result) const {
    std::size_t copied = span.begin;
    auto change = std::ranges::lower_bound(changes, span.begin, {}, [](const Change& one) { return one.span.begin; });
    for (; change != changes.end() && change->span.begin <= span.end; ++change) {
        if (change->span.begin < copied || change->span.end > span.end)
            continue;
        result += Span{copied, change->span.begin}.of(text_);
        copied = change->span.end;
        change->isMade = true;
        for (const Part& part : change->parts) {
            if (const Span* kept = std::get_if<Span>(&part))
                write(*kept, {change + 1, changes.end()}, result);
            else
                result += std::get<std::string>(part);
        }
    }
    result += Span{copied, span.end}.of(text_);
}

std::string TextEdits::result() const {
    // At one offset an insertion comes first, and then each edit before those inside it.
    std::vector<Change> changes = changes_;
    std::ranges::sort(changes, {}, [](const Change& one) {
        return std::tuple(one.span.begin, one.span.size() > 0, npos - one.span.end);
    });
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    std::string result;
    write({0, text_.size()}, changes, result);
    if (const Change* lost = findIf(changes, [](const Change& one) { return !one.isMade; })) {
        const std::size_t line = text_.substr(0, lost->span.begin).rfind('\n') + 1;
        throw Failure("{} would have to be changed in two ways at once, in the line {}. If a macro uses one name for "
                      "two things, rename one of them; or write the macro out",
                      quote(lost->span.of(text_)), quote(trim(Span{line, nextLine(text_, line)}.of(text_))));
    }
    return result;
}

} // namespace vpfx::port
