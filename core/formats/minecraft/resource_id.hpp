#pragma once

#include "core/profile/stage.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace vpfx::minecraft {

inline constexpr std::string_view gamesNamespace = "minecraft";
inline constexpr std::string_view metaFileName = "pack.mcmeta";
inline constexpr std::string_view mainId = "minecraft:main";

// Where each kind of file lies in a namespace's folder.
inline constexpr std::string_view effectsFolder = "post_effect/";
inline constexpr std::string_view shadersFolder = "shaders/";
inline constexpr std::string_view includesFolder = "shaders/include/";
inline constexpr std::string_view texturesFolder = "textures/effect/";

/// `namespace:path`. No namespace, or an empty one, means the game's.
struct ResourceId {
    explicit ResourceId(std::string_view written);

    std::string space;
    std::string path;

    /// Whether it has only characters that the game takes.
    [[nodiscard]] bool isValid() const;
    [[nodiscard]] bool isGames() const { return space == gamesNamespace; }
    [[nodiscard]] std::string text() const { return space + ':' + path; }
    /// From the root of the pack or of an overlay.
    [[nodiscard]] std::string fileIn(std::string_view folder, std::string_view extension = "") const;
    [[nodiscard]] std::string shaderFile(Stage stage) const { return fileIn(shadersFolder, extensionOf(stage)); }
};

/// The parts of `[overlay/]assets/namespace/rest`.
struct AssetName {
    std::string_view root; ///< Empty, or an overlay's folder with its slash.
    std::string_view space;
    std::string_view rest;

    /// Nothing for a file that lies in no namespace's folder.
    static std::optional<AssetName> of(std::string_view file);
    /// Nothing unless it is in that folder, and ends so. The id may have characters that the game refuses.
    [[nodiscard]] std::optional<ResourceId> idIn(std::string_view folder, std::string_view extension) const;
};

/// Its overlay's folder with a slash, or nothing.
std::string_view rootOf(std::string_view file);
/// Its name without that.
std::string nameFromRoot(std::string_view file);

/// Of any file of a pack; nothing unless it is in such a folder, and ends so.
std::optional<ResourceId> idOfFile(std::string_view file, std::string_view folder, std::string_view extension);

} // namespace vpfx::minecraft
