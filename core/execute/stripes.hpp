#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/surface.hpp"
#include "core/render/frame.hpp"

namespace vpfx::execute {

/// Shows the pixels of a target that are undefined.
class Stripes {
public:
    /// With no sites, it shows every grave fault.
    Stripes(const Compiled& compiled, std::span<const Site> sites) : compiled_(compiled), sites_(sites) {}

    /// Onto the target's picture. Gives their number.
    std::size_t paint(const Surface& target, Image& picture) const;
    /// Says of a pass's picked pixel whether it is striped, and where that pass is at fault.
    void explain(std::size_t pass, const Surface& target, Picked& picked) const;

private:
    [[nodiscard]] bool isShown(std::uint32_t mark) const;
    [[nodiscard]] bool isSpoilt(const Surface& target, Pixel pixel, std::size_t channels) const;

    const Compiled& compiled_;
    std::span<const Site> sites_;
};

} // namespace vpfx::execute
