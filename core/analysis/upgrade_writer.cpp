#include "core/analysis/upgrade_writer.hpp"

#include "core/formats/minecraft/meta_edits.hpp"
#include "core/formats/minecraft/resources.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

bool isSameButForLineEnds(std::string_view one, std::string_view other) {
    return one == other || replaceAll(one, "\r\n", "\n") == replaceAll(other, "\r\n", "\n");
}

} // namespace

UpgradeWriter::UpgradeWriter(const Archive& files, const minecraft::PackMeta& meta, const minecraft::Game& source,
                             const minecraft::Game& game, const Limits& limits)
    : change(files), limits_(limits), oldRoots_(meta.rootsIn(source)), isInPlace_(isInPlace(meta, game)) {
    minecraft::claimGame(change.after, game, limits);
}

bool UpgradeWriter::isInPlace(const minecraft::PackMeta& meta, const minecraft::Game& game) {
    return !meta.formats || meta.formats->first.major >= game.formats.first.major;
}

bool UpgradeWriter::isForNewerGames(std::string_view file) const {
    return !has(oldRoots_, minecraft::rootOf(file));
}

/// That of an earlier upgrade is used again, if it still hides all others.
std::string UpgradeWriter::folderFor(const minecraft::Game& game, const minecraft::PackMeta& now) const {
    return freeName("mc_" + replaceAll(game.version, ".", "_"), [&](const std::string& name) {
        const std::string root = name + '/';
        const auto liesInIt = [&](const auto& file) { return file.first.starts_with(root); };
        const bool isUsed = anyOf(change.after.entries, liesInIt) || anyOf(change.after.unread, liesInIt) ||
                            anyOf(now.overlays, [&](const minecraft::Overlay& one) { return one.root == root; });
        return isUsed && (now.rootsIn(game).front() != root || has(oldRoots_, root));
    });
}

void UpgradeWriter::renameTransparency(const std::string& from, const std::string& to) {
    if (!change.before.holds(to) && change.after.holds(to) && change.after.entries.erase(from) > 0)
        change.renames.push_back({from, to});
}

std::map<std::string, std::string> UpgradeWriter::write(const std::map<std::string, std::string>& needed,
                                                        const minecraft::Game& game) {
    const Archive seen = change.after;
    const minecraft::PackMeta meta(seen, limits_);
    const minecraft::Resources resources(seen, meta, game);
    const std::string folder = folderFor(game, meta);
    std::map<std::string, std::string> written;
    for (const auto& [name, text] : needed) {
        const Entry* there = resources.find(name);
        if (there && isSameButForLineEnds(there->text(), text))
            continue;
        if (there && change.before.holds(there->name()) && isForNewerGames(there->name()))
            handMade.insert(there->name());
        else
            written[isInPlace_ ? resources.nameOf(name) : fmt::format("{}/{}", folder, name)] = text;
    }
    for (const auto& [name, text] : written)
        change.after.put(name, text);

    const auto fileOf = [&](std::string_view id) {
        return resources.nameOf(minecraft::ResourceId(id).fileIn(minecraft::effectsFolder, ".json"));
    };
    if (isInPlace_) {
        renameTransparency(fileOf(minecraft::transparencyEffect), fileOf(minecraft::everyFrameEffect));
    } else if (!written.empty()) {
        folders.push_back(folder);
        if (!has(meta.rootsIn(game), folder + '/'))
            minecraft::addOverlay(change.after, folder, game, limits_);
    }
    return written;
}

} // namespace vpfx
