#pragma once

#include "core/profile/profile.hpp"
#include "core/profile/shaderc.hpp"

#include <deque>

namespace vpfx::minecraft {

inline constexpr std::string_view outlineEffect = "minecraft:entity_outline";
inline constexpr std::string_view transparencyEffect = "minecraft:transparency";
inline constexpr std::string_view everyFrameEffect = "minecraft:end_of_frame";
inline constexpr std::string_view menuBlurEffect = "minecraft:blur";

/// The number by which a resource pack names a version of the game.
struct FormatNumber {
    int major = 0;
    int minor = 0;

    auto operator<=>(const FormatNumber&) const = default; // NOLINT(modernize-use-nullptr)
};

/// With both of its ends.
struct FormatRange {
    FormatNumber first;
    FormatNumber last;

    [[nodiscard]] bool holds(FormatNumber number) const { return first <= number && number <= last; }
    [[nodiscard]] bool meets(const FormatRange& other) const { return first <= other.last && other.first <= last; }
};

// The first format that has each of these.
inline constexpr int formatWithBlocks = 63;
inline constexpr int formatWithMinAndMax = 65;
inline constexpr int formatWithTriangle = 69;
inline constexpr int formatWithCameraInGlobals = 75;
inline constexpr int formatWithVulkan = 85;  ///< And reversed depth.
inline constexpr int formatWithShaderc = 93; ///< And `end_of_frame` in place of `transparency`.
inline constexpr int formatWithScreenTriangle = 99;

/// One version of Minecraft, on one back end.
struct Game : Profile {
    FormatRange formats;
    bool isReleased = true;
    /// It differs from the other profile of its version only in `deviceMacros`.
    bool isOnlyOtherMacros = false;
    std::string_view deviceMacros;     ///< As lines.
    std::string_view triangleShader;   ///< The id of the vertex shader that covers the screen.
    std::string_view includeDirective; ///< Its name.
    std::size_t bytesOfThreeNumbers = 0;
    std::string globalsText; ///< The declaration of `Globals`.

    [[nodiscard]] bool hasSince(int firstFormat) const { return formats.last.major >= firstFormat; }
    /// "Minecraft 26.3".
    [[nodiscard]] std::string title() const { return "Minecraft " + std::string(version); }
    /// Whether it ever runs an effect of this id without a mod.
    [[nodiscard]] bool runs(std::string_view effect) const;
    /// The images of its own that such an effect may name.
    [[nodiscard]] std::vector<const BuiltinImage*> imagesGivenTo(std::string_view effect) const;
    /// Whether the screen's depth has been cleared by the time that it runs.
    [[nodiscard]] bool clearsDepthBefore(std::string_view effect) const;
};

/// The oldest first. Of two for one version, the one that most players have is the second.
const std::deque<Game>& games();
const Game& newestReleasedGame();
/// On the back end that most players have. Throws Failure for a version that is not known.
const Game& gameNamed(std::string_view version);
/// Likewise. An empty version means the newest that is released.
const Game& gameNamedOrNewest(std::string_view version);
/// On that back end, the oldest first.
std::vector<const Game*> gamesBefore(const Game& newer);
/// Throws std::invalid_argument for a profile of another format.
const Game& asGame(const Profile& profile);

} // namespace vpfx::minecraft
