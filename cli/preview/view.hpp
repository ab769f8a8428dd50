#pragma once

#include "core/json/writer.hpp"
#include "core/render/requests.hpp"

#include <map>

namespace vpfx::preview {

using Query = std::multimap<std::string, std::string>;

/// A number of the query, if it is there. Throws Failure unless it is within the bounds.
std::optional<double> numberIn(const Query& query, const std::string& name, double least, double most);
/// Likewise, for a whole number from 0.
std::optional<std::size_t> countIn(const Query& query, const std::string& name, std::size_t most = 1'000'000'000);
std::string textIn(const Query& query, const std::string& name);

/// The built-in scene that the page asks for, with what its controls have changed. Throws Failure.
Shot shotOf(const Query& query);
/// Nothing unless the frame is one of a row that the page plays.
std::optional<Playback> playbackOf(const Query& query);
/// The same moment on a screen that is so many times smaller on each side.
Shot shrunk(Shot shot, std::uint32_t times);
/// A scene file that gives the same.
std::string sceneFileOf(const Shot& shot);
/// Each built-in scene, with its size and where it puts the controls.
json::Value sceneList();

} // namespace vpfx::preview
