#include "core/deep/flat_scene.hpp"

#include "core/execute/lazy_scene.hpp"

namespace vpfx::execute {

FlatScene::FlatScene(const Compiled& compiled, const Shot& shot)
    : uniforms(sceneValuesOf(shot, *compiled.plan)), compiled_(compiled) {}

Surface& FlatScene::imageAt(std::size_t image) {
    constexpr std::uint32_t grey = 0xFF909090U;
    constexpr float someDepth = 0.004F;
    if (const auto known = images_.find(image); known != images_.end())
        return known->second;
    const PlannedImage& planned = compiled_.plan->images[image];
    Surface surface = planned.texture ? Surface::over(planned.fixedSize, planned.texture->pixels.data())
                                      : Surface::sampled(planned.sizeOn(uniforms.screen), {Sample::OneTile});
    std::ranges::fill(surface.texels, isDepth(planned.kind) ? std::bit_cast<std::uint32_t>(someDepth) : grey);
    return images_.emplace(image, asPlanned(std::move(surface), planned)).first->second;
}

PassRunner FlatScene::start(std::size_t pass, const Probe& probe) {
    return {
        compiled_, pass, uniforms, [&](std::size_t image) -> Surface& { return imageAt(image); }, {nullptr, &probe}};
}

Tile spreadOver(Size size) {
    const auto along = [](std::uint32_t side) {
        std::vector<std::uint32_t> pixels;
        for (const double place : {0.23, 0.41, 0.62, 0.79}) {
            const std::uint32_t even = static_cast<std::uint32_t>(place * side) & ~1U;
            pixels.insert(pixels.end(), {even, even + 1});
        }
        return pixels;
    };
    return {along(size.width), along(size.height)};
}

} // namespace vpfx::execute
