#pragma once

#include "core/image/size.hpp"
#include "core/scene/overlay.hpp"
#include "core/text/source.hpp"

namespace vpfx {

const std::vector<std::pair<std::string_view, Layer>>& builtinLayers();
const Layer* builtinLayer(std::string_view name);

/// The first so many are the everyday scenes, which `--sheet` shows.
inline constexpr std::size_t everydayScenes = 6;
/// The first so many are what `--scene all` means. Players' screens come next.
inline constexpr std::size_t windowScenes = 15;
/// `--deep` runs the scenes after these only for a pack that reads what they are about.
inline constexpr std::size_t scenesForEveryPack = 20;
/// The one of those that shows colours from every side of the colour cube, for a pack with a colour table.
inline constexpr std::string_view colourChartScene = "colours";
/// The one that fills the WorldLayers, for a pack that reads any.
inline constexpr std::string_view layersScene = "layers";
/// For any other of those: the field of the player's option that it sets to 0. Empty for all other scenes.
std::string_view optionAtZeroIn(std::string_view scene);
/// Whether it is a built-in scene, and not an everyday one.
bool isUnusualScene(std::string_view name);

/// The game's default window.
inline constexpr Size usualWindow{854, 480};

/// The screen that these layers ask for, or else the usual one.
Size screenOf(const std::vector<Layer>& layers, Size usual);

} // namespace vpfx
