#pragma once

#include "core/formats/minecraft/pack_meta.hpp"
#include "core/formats/minecraft/resource_id.hpp"

#include <map>
#include <set>

namespace vpfx::minecraft {

/// A pack's files as one game finds them, with its overlays laid over the rest.
class Resources {
public:
    Resources(const Archive& files, const PackMeta& meta, const Game& game);

    /// Of the file that the game takes for one that is named from a root. If there is none, the name in the pack's own
    /// root.
    [[nodiscard]] std::string nameOf(const std::string& fromRoot) const;
    /// Null if there is none, or if it was not read.
    [[nodiscard]] const Entry* find(const std::string& fromRoot) const { return files_.file(nameOf(fromRoot)); }
    /// Whether the game takes this file, and none that hides it.
    [[nodiscard]] bool isSeen(std::string_view file) const;
    /// By their ids.
    [[nodiscard]] std::map<std::string, const Entry*> effects() const;

private:
    const Archive& files_;
    std::set<std::string, std::less<>> roots_;
    std::vector<std::string> rootsInOrder_; ///< Only those that hold any file.
};

/// The files that effects can need, and no others.
FileSelection filesOfEffects(const Limits& limits);

/// A member of any of the pack's effects that names a file, in any game. Those with a syntax error are read as well as
/// can be.
struct NamedFile {
    Place place;
    ResourceId id;
    std::string_view folder;
    std::string_view extension;

    [[nodiscard]] std::string fromRoot() const { return id.fileIn(folder, extension); }
};
std::vector<NamedFile> filesNamedByEffects(const Archive& files, const Limits& limits);

} // namespace vpfx::minecraft
