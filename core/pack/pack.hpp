#pragma once

#include "core/pack/format.hpp"
#include "core/pack/graph.hpp"
#include "core/profile/profile.hpp"

namespace vpfx {

/// A pack's files, as one version of the game reads them. A format's reader derives from this, and keeps there what
/// only its own rules need.
class Pack {
public:
    Pack(Archive files, const Profile& game) : profile(game), archive(std::move(files)), limit(archive.limit) {}
    Pack(const Pack&) = delete;
    Pack& operator=(const Pack&) = delete;
    virtual ~Pack() = default;

    const Profile& profile;
    const Archive archive;
    std::optional<LimitHit> limit; ///< That kept it from being read.

    PlacedText id;
    PlacedText name;
    PlacedText version;
    const Entry* graphFile = nullptr; ///< The one most likely meant, if the manifest does not lead to one.
    Graph graph;

    [[nodiscard]] const Format& format() const { return *profile.format; }
    /// The target, if the pack declares it and its id is not a built-in one.
    [[nodiscard]] const Target* customTarget(std::string_view targetId) const {
        return profile.builtinTarget(targetId) ? nullptr : graph.target(targetId);
    }

    /// Whether the game reads this file.
    [[nodiscard]] virtual bool uses(std::string_view file) const = 0;
    /// For a place in the manifest or the graph: the keys that lead to it, as a report's `pointer`.
    [[nodiscard]] virtual std::optional<std::string> pointerTo(const Place& place) const = 0;
};

inline std::unique_ptr<Pack> readPack(Archive files, const Profile& profile, const Limits& limits) {
    return profile.format->read(std::move(files), profile, limits);
}

} // namespace vpfx
