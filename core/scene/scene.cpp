#include "core/scene/scene.hpp"

#include "core/scene/shading.hpp"
#include "core/system/worker.hpp"

#include <atomic>
#include <thread>

namespace vpfx {

namespace {

template <class DrawRow>
void forEachRow(std::size_t rows, DrawRow drawRow) {
    std::atomic<std::size_t> next{0};
    const auto work = [&] {
        for (std::size_t row = next++; row < rows; row = next++)
            drawRow(row);
    };
    std::vector<std::thread> helpers(std::min(usableProcessors(), 16U) - 1);
    for (std::thread& helper : helpers)
        helper = std::thread(work);
    work();
    for (std::thread& helper : helpers)
        helper.join();
}

double centreOf(std::size_t pixel, std::size_t pixels) {
    return (static_cast<double>(pixel) + 0.5) / static_cast<double>(pixels);
}

void paint(std::uint8_t* pixel, Vec3 colour) {
    for (std::size_t channel = 0; channel < 3; ++channel)
        pixel[channel] =
            static_cast<std::uint8_t>(colour[channel] > 0 ? std::lround(std::min(colour[channel], 1.0) * 255) : 0);
    pixel[3] = 255;
}

} // namespace

View drawView(const Conditions& conditions) {
    const Size size = conditions.screen;
    const Vec3 camera = conditions.vector("CameraPos");
    const Mat4 toScreen = conditions.matrix("ViewProjectionMatrix");
    const Mat4 fromScreen = toScreen.inverse();
    const Shading shading(conditions);
    View view{Image::blank(size.width, size.height), std::vector<float>(size.area())};
    forEachRow(size.height, [&](std::size_t y) {
        for (std::size_t x = 0; x < size.width; ++x) {
            const double u = centreOf(x, size.width);
            const double v = centreOf(y, size.height);
            const Vec3 ray = normalised(fromScreen.apply({u * 2 - 1, v * 2 - 1, 1}));
            if (!std::isfinite(length(ray))) // a scene file can set a matrix that has no inverse
                continue;
            const std::optional<Hit> hit = World::get().trace(camera, ray);
            if (hit)
                view.depth[y * size.width + x] =
                    static_cast<float>(std::clamp(toScreen.apply(ray * hit->distance).z, 0.0, 1.0));
            paint(view.colour.at(x, size.height - 1 - y),
                  shading.rainOver(hit ? shading.surface(*hit, ray) : shading.sky(ray), u, v));
        }
    });
    return view;
}

std::vector<float> drawShadowMap(const Conditions& conditions) {
    constexpr std::size_t side = sceneShadowMapSize;
    const Vec3 camera = conditions.vector("CameraPos");
    const Mat4 fromMap = conditions.matrix("ShadowViewProjectionMatrix").inverse();
    const Vec3 through = fromMap.apply({0, 0, 0}) - fromMap.apply({0, 0, 1});
    const double span = length(through);
    std::vector<float> map(side * side);
    forEachRow(std::isfinite(span) ? side : 0, [&](std::size_t y) {
        for (std::size_t x = 0; x < side; ++x)
            if (const auto hit = World::get().trace(
                    camera + fromMap.apply({centreOf(x, side) * 2 - 1, centreOf(y, side) * 2 - 1, 1}),
                    through * (1 / span)))
                map[y * side + x] = static_cast<float>(std::max(1 - hit->distance / span, 0.0));
    });
    return map;
}

Image drawLightVolume(const Conditions& conditions) {
    constexpr double voxel = 1.5;
    constexpr std::size_t tile = 32;
    const Shading shading(conditions);
    const Vec3 centre = conditions.vector("CameraPos") * (1 / voxel);
    const Vec3 corner{std::floor(centre.x) - 16, std::floor(centre.y) - 8, std::floor(centre.z) - 16};
    const auto middle = [](std::size_t index) { return static_cast<double>(index) + 0.5; };
    const auto encode = [](double energy) { return 1 - std::exp(-0.72 * energy); };
    Image atlas = Image::blank(lightAtlasSize, lightAtlasSize);
    for (std::size_t y = 0; y < lightAtlasSize; ++y) {
        for (std::size_t x = 0; x < lightAtlasSize; ++x) {
            const Vec3 light = shading.blockLight(
                (corner + Vec3{middle(x % tile), middle(y / tile * 4 + x / tile), middle(y % tile)}) * voxel);
            paint(atlas.at(x, y), {encode(light.x), encode(light.y), encode(light.z)});
        }
    }
    return atlas;
}

} // namespace vpfx
