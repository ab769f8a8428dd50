#include "core/engine/finding.hpp"

namespace vpfx {

namespace {

const void* subjectAt(const Place& place) {
    return place.span ? static_cast<const void*>(place.file->text().data() + place.span->begin) : place.file;
}

} // namespace

Finding& Finding::helpText(std::string text) {
    if (advice.empty())
        advice = std::move(text);
    return *this;
}

Finding& Finding::inGame(std::string_view text) {
    consequence = text;
    return *this;
}

Finding& Finding::severity(Severity value) {
    ownSeverity = value;
    return *this;
}

Finding& Finding::related(Place place, std::string text) {
    remarks.push_back({place, std::move(text)});
    return *this;
}

Finding& Finding::stopsLoader(LoadOrder when) {
    order = std::move(when);
    return *this;
}

Finding& Finding::twin(std::string_view code) {
    twinCode = code;
    return explains(code, subject);
}

Finding& Finding::cause(std::string key) {
    causeKey = std::move(key);
    return *this;
}

Finding& Finding::about(const void* thing) {
    subject = thing;
    return *this;
}

Finding& Finding::explains(std::string_view code, const void* thing) {
    explained.push_back({code, thing});
    return *this;
}

Finding& Finding::explains(std::string_view code, const Place& place) {
    return explains(code, subjectAt(place));
}

Finding& Finding::fix(std::string title, std::vector<Change> changes, Safety safety, Hides hides) {
    if (!remedy)
        remedy = Remedy{std::move(title), std::move(changes), safety, hides, {}};
    return *this;
}

Finding& Finding::fixByRenaming(const std::string& from, const std::string& to, std::vector<Change> changes) {
    if (!remedy)
        remedy = Remedy{fmt::format("rename {} to {}", from, to), std::move(changes), Safety::Safe, Hides::OtherFaults,
                        Rename{from, to}};
    return *this;
}

Finding& Sink::append(const Origin& origin, std::string message) {
    constexpr std::size_t mostFromOneRule = 20'000;
    if (++count_ > mostFromOneRule)
        throw Full{};
    return findings_.emplace_back(Finding{&rule_, origin, std::move(message), subjectAt(origin.place)});
}

} // namespace vpfx
