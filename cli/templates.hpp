#pragma once

#include <array>
#include <map>
#include <string>

namespace vpfx::cli {

/// What a new pack is called. The mod will not pass over a pack for either name.
struct PackName {
    /// From the name of a folder or of an effect.
    explicit PackName(std::string_view wanted);

    std::string title;
    std::string id;
};

inline constexpr std::string_view resourcePackTemplate = "minecraft";
inline constexpr auto templateNames = std::to_array<std::string_view>(
    {"minimal", "multipass", "depth", "settings", "lut", "trail", resourcePackTemplate});

/// What its author does first.
std::string_view firstStepWith(std::string_view name);

/// The files of a new pack, by name.
std::map<std::string, std::string> templateFiles(std::string_view name, const PackName& pack);

} // namespace vpfx::cli
