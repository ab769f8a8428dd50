#pragma once

#include "core/hosts/collection.hpp"

namespace vpfx::port {

/// An id of the game's.
struct GameId {
    /// No namespace, or an empty one, means `minecraft`.
    explicit GameId(std::string_view text);

    std::string space;
    std::string path;

    [[nodiscard]] bool isGames(std::string_view wanted) const { return space == "minecraft" && path == wanted; }
    [[nodiscard]] std::string text() const { return space + ':' + path; }
};

// The first resource pack format with each of these.
inline constexpr int formatWithQuadUpright = 4;
inline constexpr int formatWithBlocks = 63;
inline constexpr int formatWithCameraInGlobals = 75;
inline constexpr int formatWithReversedDepth = 85;
inline constexpr int formatWithShaderc = 93;

/// The resource pack round a post effect, as the newest released game that it claims finds that effect.
class ResourcePack {
public:
    /// `newest` is the last format that has the effect's schema. Throws Failure.
    ResourcePack(Collection& files, const std::string& effect, int newest);

    int format = 0;

    /// The file `assets/NAMESPACE/` + folder + path + extension, in an overlay or else in the pack itself. For an
    /// effect that lies in no `assets`, any file whose path ends like the id's.
    [[nodiscard]] std::optional<std::string> find(const GameId& id, std::string_view folder,
                                                  std::string_view extension) const;

private:
    [[nodiscard]] std::optional<std::string> findUnderRoots(const std::string& path) const;

    Collection& files_;
    std::vector<std::string> roots_; ///< Those that hide others come first.
    std::vector<std::string> looseFiles_;
};

} // namespace vpfx::port
