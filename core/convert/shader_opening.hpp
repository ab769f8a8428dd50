#pragma once

#include "core/formats/minecraft/games.hpp"

#include <string>

namespace vpfx::port {

// The first lines of a shader's file. All lines end in LF.

/// The text, cut after its `#version` and the `#extension` lines that follow that at once.
struct OpenedText {
    explicit OpenedText(std::string_view text);

    std::string opening;
    std::string body;
};

/// The opening, with what this game needs for locations, and for macros of several lines if the shader has any.
/// `version` is the one that the shader was compiled as, which an import may have raised.
std::string openingFor(const minecraft::Game& game, std::string opening, int version, bool continuesLines);

// These two make an `#include` of a file do what a `#moj_import` of it did.
std::string withGuard(const std::string& text, std::string_view id);
std::string withoutVersion(std::string text);

} // namespace vpfx::port
