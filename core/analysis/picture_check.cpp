#include "core/analysis/picture_check.hpp"

#include "core/render/pictures.hpp"

namespace vpfx {

std::optional<double> shareThatDiffers(const Facts& original, const Facts& made, const Layer& scene,
                                       const Limits& limits, Workspace& workspace, const Cancel& cancel) {
    constexpr int tolerance = 2;
    constexpr double shareOfRounding = 0.005;
    const Shot shot{.name = "comparison", .layers = {scene}, .size = {213, 121}, .warmUp = 2};
    const std::optional<Image> before = workspace.draw(original, shot, limits, cancel);
    const std::optional<Image> after = before ? workspace.draw(made, shot, limits, cancel) : std::nullopt;
    if (!before || !after)
        return std::nullopt;
    Comparison comparison{
        .reference = {}, .differenceFile = {}, .size = shot.size, .referenceSize = shot.size, .tolerance = tolerance};
    compare(*after, *before, comparison);
    const double share = static_cast<double>(comparison.differing) / static_cast<double>(shot.size.area());
    return share > shareOfRounding ? share : 0;
}

} // namespace vpfx
