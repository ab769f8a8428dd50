#include "core/report/places.hpp"
#include "core/report/report.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

std::string commandData(std::string_view text) {
    return replaceAll(printable(text), "%", "%25");
}

std::string commandProperty(std::string_view text) {
    return replaceAll(replaceAll(commandData(text), ":", "%3A"), ",", "%2C");
}

} // namespace

std::string githubReport(const PackReport& pack) {
    std::string text;
    for (const Diagnostic& found : pack.diagnostics) {
        const RepositoryPlace place = repositoryPlace(pack, found.where);
        text += fmt::format("::{} file={}", found.severity == Severity::Note ? "notice" : nameOf(found.severity),
                            commandProperty(place.path));
        if (const auto& region = place.region; region && region->begin.line == region->end.line)
            text += fmt::format(",line={},col={},endColumn={}", region->begin.line, region->begin.column,
                                region->end.column);
        else if (region)
            text += fmt::format(",line={},endLine={}", region->begin.line, region->end.line);
        // GitHub annotates only the first ten of a level, so the log line repeats the place.
        text += fmt::format(",title=vpfx-lint {}::{}\n", found.code,
                            commandData(placeText(pack.repositoryPath, found.where) + ": " + oneLine(found)));
    }
    return text;
}

} // namespace vpfx
