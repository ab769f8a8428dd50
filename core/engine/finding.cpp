#include "core/engine/finding.hpp"

namespace vpfx {

Finding& Finding::helpText(std::string text) {
    if (said.help.empty())
        said.help = std::move(text);
    return *this;
}

Finding& Finding::inGame(std::string_view text) {
    said.inGame = text;
    return *this;
}

Finding& Finding::severity(Severity value) {
    said.severity = value;
    return *this;
}

Finding& Finding::related(Place place, std::string text) {
    said.related.push_back({place, std::move(text)});
    return *this;
}

Finding& Finding::stopsLoader(LoadOrder when) {
    order = std::move(when);
    return *this;
}

Finding& Finding::twin(Code code) {
    said.twin = nameOf(code);
    return replaces(code, subject());
}

Finding& Finding::cause(std::string key) {
    said.cause = std::move(key);
    return *this;
}

Finding& Finding::about(Subject thing) {
    said.about = thing;
    return *this;
}

Finding& Finding::replaces(Code code, Subject thing) {
    said.replaces.emplace_back(code, thing);
    return *this;
}

Finding& Finding::replacesAllIn(const Source& file) {
    said.replacesAllIn.insert(&file);
    return *this;
}

Finding& Finding::fix(std::string title, std::vector<Edit> edits, Safety safety, Hides hides) {
    if (!said.fix && !edits.empty())
        said.fix = Fix{std::move(title), std::move(edits), safety == Safety::Safe, hides == Hides::OtherFaults};
    return *this;
}

Finding& Finding::fixByRenaming(const std::string& from, const std::string& to, std::vector<Edit> edits) {
    if (!said.fix)
        said.fix = Fix{fmt::format("rename {} to {}", from, to), std::move(edits), true, true, Rename{from, to}};
    return *this;
}

Finding& Sink::append(const Origin& origin, std::string message) {
    if (left_-- == 0)
        throw Full{};
    return findings_.emplace_back(Finding{&rule_, origin, std::move(message)});
}

} // namespace vpfx
