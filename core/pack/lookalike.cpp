#include "core/pack/lookalike.hpp"

#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

namespace vpfx {

namespace {

std::string_view stemOf(std::string_view path) {
    return path.substr(0, path.find('.', folderOf(path).size() + 1));
}

bool equalButForSlashes(std::string_view name, std::string_view wanted) {
    return std::equal(name.begin(), name.end(), wanted.begin(), wanted.end(),
                      [](char a, char b) { return a == b || (a == '\\' && b == '/'); });
}

/// `blur.vsh` beside a missing `blur.fsh` is another file, not a misnamed one.
bool isOtherStage(std::string_view name, std::string_view wanted) {
    return (name.ends_with(".vsh") && wanted.ends_with(".fsh")) ||
           (name.ends_with(".fsh") && wanted.ends_with(".vsh")) ||
           (name.ends_with(".vert") && wanted.ends_with(".fsh")) ||
           (name.ends_with(".frag") && wanted.ends_with(".vsh"));
}

Lookalike::Kind likeness(std::string_view name, std::string_view wanted) {
    if (equalButForSlashes(name, wanted))
        return Lookalike::Backslashes;
    if (equalIgnoringCase(name, wanted))
        return Lookalike::Case;
    if (equalIgnoringCase(stemOf(name), stemOf(wanted)))
        return Lookalike::Extension;
    return baseName(name) == baseName(wanted) ? Lookalike::Elsewhere : Lookalike::None;
}

} // namespace

Lookalike findLookalike(const Archive& archive, std::string_view wanted) {
    for (const auto& [name, reason] : archive.leftOut)
        if (wanted.starts_with(name) && (wanted.size() == name.size() || wanted[name.size()] == '/'))
            return {Lookalike::LeftOut, name};
    Lookalike best;
    NearMiss spelling(wanted);
    std::size_t neighboursLeft = 200;
    const auto consider = [&](const std::string& name) {
        if (name.ends_with('/') || isOtherStage(name, wanted))
            return;
        const Lookalike::Kind kind = likeness(name, wanted);
        if (kind != Lookalike::None && (best.kind == Lookalike::None || kind < best.kind) && junkPart(name).empty())
            best = {kind, name};
        if (neighboursLeft > 0 && folderOf(name) == folderOf(wanted)) {
            --neighboursLeft;
            spelling.offer(name);
        }
    };
    for (const auto& [name, entry] : archive.entries)
        consider(name);
    for (const auto& [name, file] : archive.unread)
        consider(name);
    if (best.kind == Lookalike::None && !spelling.best().empty())
        best = {Lookalike::Spelling, spelling.best()};
    return best;
}

} // namespace vpfx
