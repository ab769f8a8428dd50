#include "core/engine/diagnostic.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <fmt/format.h>

namespace vpfx {

namespace {

constexpr auto severityNames = std::to_array<std::string_view>({"note", "warning", "error"});

bool continuesCharacter(std::string_view text, std::size_t at) {
    return at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U;
}

std::string shown(std::string_view text) {
    return printable(replaceAll(text, "\t", "    "));
}

Snippet snippetOf(const Source& file, Span span) {
    constexpr std::size_t context = 90; // bytes on each side
    const std::string_view text = file.text();
    const Span line = file.lineAt(span.begin);
    const std::size_t begin = std::clamp(span.begin, line.begin, line.end);
    const auto onCharacter = [&](std::size_t at) {
        for (int steps = 0; steps < 3 && at < line.end && continuesCharacter(text, at); ++steps)
            ++at;
        return at;
    };
    const std::size_t end = onCharacter(std::clamp(std::min(span.end, begin + 2 * context), begin, line.end));
    const std::size_t from = begin - line.begin > context ? onCharacter(begin - context) : line.begin;
    const std::size_t to = onCharacter(std::min(end + context, line.end));
    Snippet snippet{(from > line.begin ? "..." : "") + shown(Span{from, begin}.of(text)),
                    shown(Span{begin, end}.of(text)), shown(Span{end, to}.of(text)) + (to < line.end ? "..." : "")};
    // The opening of a CI command may straddle the mark, and then only the line as a whole shows it.
    const std::string whole = snippet.before + snippet.marked + snippet.after;
    return printable(whole) == whole ? snippet : Snippet{"", printable(whole), ""};
}

} // namespace

std::string_view nameOf(Severity severity) {
    return severityNames[static_cast<std::size_t>(severity)];
}

std::optional<Severity> severityNamed(std::string_view name) {
    for (const Severity severity : {Severity::Note, Severity::Warning, Severity::Error})
        if (nameOf(severity) == name)
            return severity;
    return std::nullopt;
}

Location locate(const Place& place) {
    if (!place.file)
        return {};
    if (!place.span)
        return {place.file->name()};
    const Source& file = *place.file;
    return {file.name(), Region{file.position(place.span->begin), file.position(place.span->end)}, *place.span,
            snippetOf(file, *place.span)};
}

std::string fileAndLine(const Location& where) {
    return where.region ? fmt::format("{}:{}", where.file, where.region->begin.line) : where.file;
}

LocatedFix locateFix(const Fix& fix) {
    LocatedFix located{printable(fix.title), {},           fix.safe,     fix.unblocks,
                       fix.rename,           fix.newFiles, fix.rewrites, fix.suitsAnyValues};
    for (const Edit& edit : fix.edits)
        located.edits.push_back({locate(edit.where), edit.text});
    return located;
}

std::size_t PackReport::count(Severity severity) const {
    return static_cast<std::size_t>(std::count_if(diagnostics.begin(), diagnostics.end(),
                                                  [&](const Diagnostic& found) { return found.severity == severity; }));
}

bool PackReport::reaches(Severity severity) const {
    return anyOf(diagnostics, [&](const Diagnostic& found) { return found.severity >= severity; });
}

} // namespace vpfx
