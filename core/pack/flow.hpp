#pragma once

#include "core/pack/pack.hpp"
#include "core/pack/png.hpp"

#include <functional>
#include <set>

namespace vpfx {

// Where pixels go in a graph. A mistyped name counts as the one that was meant, and an unreadable one as any, so that
// nothing looks unused because of another mistake.

/// The capability behind what an input reads; empty for a texture or an unknown target.
std::string_view capabilityRead(const Pack& pack, const Input& input);

struct Usage {
    std::set<std::string, std::less<>> targets;
    std::set<std::string, std::less<>> textures;
    std::map<std::string_view, const json::Node*> capabilities; ///< Each with its first use.
    bool targetsCertain = true; ///< False if something unreadable may use more than these.
    bool texturesCertain = true;
};

Usage usageOf(const Pack& pack);

struct Fate {
    bool reachesScreen = true;
    bool read = false; ///< By some pass, though perhaps only by one that does not reach the screen either.
    const Pass* overwrittenBy = nullptr;
};

/// One for each pass. `coversTarget` says whether a pass is sure to replace every pixel of its output.
std::vector<Fate> fatesOf(const Pack& pack, const std::function<bool(const Pass&)>& coversTarget);

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] std::size_t area() const { return areaOf(width, height); }
    bool operator==(const Size&) const = default;
};

Size scaledSize(Size screen, double scale);

/// What the game allocates for a custom target.
std::size_t targetBytes(const Target& target, Size screen);

} // namespace vpfx
