#pragma once

#include "core/analysis/change.hpp"
#include "core/formats/minecraft/pack_meta.hpp"

#include <set>

namespace vpfx {

/// Puts an upgrade's files where each newer game finds them, and no older one that the pack claims.
class UpgradeWriter {
public:
    /// The pack comes to claim `game`. `source` is the one that it was written for. The arguments must outlive this.
    UpgradeWriter(const Archive& files, const minecraft::PackMeta& meta, const minecraft::Game& source,
                  const minecraft::Game& game, const Limits& limits);

    /// Whether the pack claims no older game, so that its own files are changed.
    static bool isInPlace(const minecraft::PackMeta& meta, const minecraft::Game& game);
    /// Whether a file lies in an overlay that the old game does not look in.
    [[nodiscard]] bool isForNewerGames(std::string_view file) const;

    /// Takes files by their names from a root, for each game in turn from the oldest. It writes those that the game
    /// does not find so already, and gives them by the names that they have got.
    std::map<std::string, std::string> write(const std::map<std::string, std::string>& needed,
                                             const minecraft::Game& game);

    Change change;
    std::vector<std::string> folders; ///< Of the overlays that were written to.
    std::set<std::string> handMade;   ///< The pack's own files for newer games, which were left in place of ours.

private:
    [[nodiscard]] std::string folderFor(const minecraft::Game& game, const minecraft::PackMeta& now) const;
    void renameTransparency(const std::string& from, const std::string& to);

    const Limits& limits_;
    const std::vector<std::string> oldRoots_;
    const bool isInPlace_;
};

} // namespace vpfx
