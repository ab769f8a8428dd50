#include "core/engine/finding.hpp"

#include "core/engine/rule.hpp"

namespace vpfx {

Severity Finding::ownSeverity() const {
    return details.severity.value_or(rule->severity);
}

FindingMark Finding::mark() const {
    const Place& place = origin.place;
    return {rule->code, place.file ? place.file->name() : "", place.span.value_or(Span{}).begin, message};
}

bool Finding::stopsGame() const {
    return details.freezesGame || (ownSeverity() == Severity::Error && !rule->gameStillRuns);
}

Finding& Finding::helpText(std::string text) {
    if (details.help.empty())
        details.help = std::move(text);
    return *this;
}

Finding& Finding::inGame(std::string_view text) {
    details.inGame = text;
    return *this;
}

Finding& Finding::mishap(Mishap kind) {
    details.mishap = kind;
    return *this;
}

Finding& Finding::severity(Severity value) {
    details.severity = value;
    return *this;
}

Finding& Finding::related(Place place, std::string text) {
    details.related.push_back({place, std::move(text)});
    return *this;
}

Finding& Finding::stopsLoader(std::optional<LoadOrder> when) {
    order = std::move(when);
    return *this;
}

Finding& Finding::freezesGame() {
    details.freezesGame = true;
    return *this;
}

Finding& Finding::twin(Code code) {
    details.twin = nameOf(code);
    return replaces(code, subject());
}

Finding& Finding::cause(std::string kind, Subject thing) {
    details.cause = {std::move(kind), thing};
    details.keepsMessage = false;
    return *this;
}

Finding& Finding::foldAtPlace() {
    return cause(std::string(rule->code), origin.place);
}

Finding& Finding::foldOnLine() {
    const Place& place = origin.place;
    cause(std::string(rule->code), place.span ? Place{place.file, place.file->lineAt(place.span->begin)} : place);
    details.keepsMessage = true;
    return *this;
}

Finding& Finding::foldInFile() {
    return cause(std::string(rule->code), Place{origin.place.file});
}

Finding& Finding::about(Subject thing) {
    details.about = thing;
    return *this;
}

Finding& Finding::replaces(Code code, Subject thing) {
    details.replaces.emplace_back(code, thing);
    return *this;
}

Finding& Finding::replacesAllIn(const Source& file) {
    details.replacesAllIn.insert(&file);
    return *this;
}

Finding& Finding::fix(std::string title, std::vector<Edit> edits, Safety safety, Hides hides) {
    if (!details.fix && !edits.empty())
        details.fix = Fix{.title = std::move(title),
                          .edits = std::move(edits),
                          .safe = safety == Safety::Safe,
                          .unblocks = hides == Hides::OtherFaults};
    return *this;
}

Finding& Finding::suitsAnyValues() {
    if (details.fix)
        details.fix->suitsAnyValues = true;
    return *this;
}

Finding& Finding::orFix(std::string title, std::vector<Edit> edits, std::vector<NewFile> newFiles) {
    if (edits.empty() && newFiles.empty())
        return *this;
    (details.fix ? details.otherFixes.emplace_back() : details.fix.emplace()) = {.title = std::move(title),
                                                                                 .edits = std::move(edits),
                                                                                 .safe = false,
                                                                                 .unblocks = true,
                                                                                 .newFiles = std::move(newFiles)};
    return *this;
}

Finding& Finding::alsoOffer(std::string title, std::vector<Edit> edits) {
    if (!edits.empty())
        details.otherFixes.push_back({.title = std::move(title), .edits = std::move(edits), .safe = false});
    return *this;
}

Finding& Finding::fixByRenaming(const std::string& from, const std::string& to, std::vector<Edit> edits) {
    if (!details.fix)
        details.fix = Fix{.title = fmt::format("rename {} to {}", from, to),
                          .edits = std::move(edits),
                          .unblocks = true,
                          .rename = Rename{from, to}};
    return *this;
}

Finding& Sink::append(const Origin& origin, std::string message) {
    spend();
    if (left_-- == 0)
        throw Full{};
    return findings_.emplace_back(Finding{&rule_, origin, std::move(message)});
}

} // namespace vpfx
