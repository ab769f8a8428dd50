#pragma once

#include "core/render/plan.hpp"

#include <deque>

namespace vpfx {

/// What a frame left in an image. Rows count from the bottom.
struct KeptPixels {
    Size size;
    std::vector<std::uint32_t> texels;
    /// The built-in device's, for each channel of each texel, if it was asked to mark what is undefined.
    std::vector<std::array<std::uint32_t, 4>> tags{};
};

/// What a plan's images carry into one frame, and out of it. It belongs to no device, so that all of them start and
/// swap alike, and one can go on where another stopped. Copies are cheap.
class KeptImages {
public:
    /// Before the first frame.
    KeptImages(const RenderPlan& plan, Size screen, Start start);

    /// What an image holds as the present frame begins; null if it keeps nothing.
    [[nodiscard]] const KeptPixels* atStart(std::size_t image) const;
    /// What it holds as that frame ends. Drawing the frame again replaces this.
    void keep(std::size_t image, KeptPixels pixels);
    /// Nothing happens unless the present frame has been drawn.
    void beginNextFrame();

    /// Whether the plan keeps the same images as the one that these are of.
    [[nodiscard]] bool suits(const RenderPlan& plan) const;
    /// For a plan that they suit: stretched to its sizes on this screen, and without their tags.
    [[nodiscard]] KeptImages fittedTo(const RenderPlan& plan, Size screen) const;

private:
    using Pixels = std::shared_ptr<const KeptPixels>;
    struct Kept {
        std::deque<Pixels> waiting; ///< One for each of its `framesBack`, the oldest first.
        Pixels newest{};
    };

    std::map<std::size_t, Kept> images_;
};

} // namespace vpfx
