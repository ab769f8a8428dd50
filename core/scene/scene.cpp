#include "core/scene/scene.hpp"

#include "core/scene/world_layers.hpp"
#include "core/system/parallel.hpp"

#include <algorithm>
#include <cstring>

namespace vpfx {

namespace {

double centreOf(std::size_t pixel, std::size_t pixels) {
    return (static_cast<double>(pixel) + 0.5) / static_cast<double>(pixels);
}

std::uint32_t levelOf(double value) {
    return value > 0 ? static_cast<std::uint32_t>(std::lround(std::min(value, 1.0) * 255)) : 0;
}

std::uint32_t texelOf(Vec3 colour, double alpha = 1) {
    return levelOf(colour.x) | levelOf(colour.y) << 8U | levelOf(colour.z) << 16U | levelOf(alpha) << 24U;
}

/// Eight squares, in each of which red rises to the right and green upward. Blue rises from each to the next. Each has
/// a margin, so that many pixels have a channel at 0 or 1.
Vec3 chartColourAt(double u, double v) {
    constexpr double columns = 4;
    constexpr double rows = 2;
    constexpr double margin = 0.15;
    const double column = std::floor(u * columns);
    const double row = std::floor(v * rows);
    const auto rising = [](double along) { return std::clamp((along - margin) / (1 - 2 * margin), 0.0, 1.0); };
    return {rising(u * columns - column), rising(v * rows - row), (row * columns + column) / (rows * columns - 1)};
}

void putPixel(View& view, std::size_t x, std::size_t y, SceneView::Pixel pixel) {
    std::memcpy(view.colour.at(x, view.colour.height - 1 - y), &pixel.colour, sizeof pixel.colour);
    view.depth[y * view.colour.width + x] = pixel.depth;
    view.shows[y * view.colour.width + x] = pixel.shows;
}

template <class Look, class Put>
void paint(Size size, std::size_t step, Look look, Put put) {
    inParallel((size.height + step - 1) / step, [&](std::size_t band) {
        for (std::size_t left = 0; left < size.width; left += step) {
            const auto value = look(left + step / 2, band * step + step / 2);
            for (std::size_t y = band * step; y < std::min<std::size_t>((band + 1) * step, size.height); ++y)
                for (std::size_t x = left; x < std::min<std::size_t>(left + step, size.width); ++x)
                    put(x, y, value);
        }
    });
}

} // namespace

SceneView::SceneView(const SceneValues& conditions)
    : size_(conditions.screen), eye_(conditions.eye), toScreen_(conditions.matrix("ViewProjectionMatrix")),
      fromScreen_(toScreen_.inverse()), shading_(conditions), coverColour_(conditions.vector("world.colour")),
      cover_(conditions.number("world.cover")), isChart_(conditions.number("world.chart") > 0.5),
      hasLayers_(conditions.number("world.layers") > 0.5),
      layersLeaveDepth_(conditions.number("world.layers") == layersWithoutDepth),
      projection_(conditions.matrix("ProjectionMatrix")), conventions_(conditions.conventions) {}

bool SceneView::mayHaveChanged(std::size_t x, std::size_t y, Shows showed) const {
    return showed != Shows::SomethingStill ||
           (shading_.isRaining() && shading_.hasRainAt(centreOf(x, size_.width), centreOf(y, size_.height)));
}

SceneView::Pixel SceneView::look(std::size_t x, std::size_t y, bool isKnownSky) const {
    const double u = centreOf(x, size_.width);
    const double v = centreOf(y, size_.height);
    const Vec3 ray = normalised(fromScreen_.apply({u * 2 - 1, v * 2 - 1, 1}));
    if (!std::isfinite(dot(ray, ray))) // a scene file can set a matrix that has no inverse
        return {};
    const std::optional<Hit> hit = isKnownSky ? std::nullopt : World::get().trace(eye_, ray);
    const Vec3 colour =
        cover_ >= 1 ? Vec3{} : shading_.rainOver(hit ? shading_.surface(*hit, ray) : shading_.sky(ray), u, v);
    Seen seen{mix(colour, isChart_ ? chartColourAt(u, v) : coverColour_, cover_), 1, 0};
    Shows shows = Shows::Sky;
    if (hit) {
        seen.depth = std::clamp(toScreen_.apply(ray * hit->distance).z, 0.0, 1.0);
        shows = hit->block == Block::Water || shading_.hasRainAt(u, v) ? Shows::WaterOrRain : Shows::SomethingStill;
    } else if (conventions_.isSkyClear) {
        seen.alpha = 0;
    }
    if (hasLayers_)
        addLayers(x, y, seen);
    return stored(seen, shows);
}

double SceneView::acrossOf(std::size_t x) const {
    return (centreOf(x, size_.width) - 0.5) * size_.width / size_.height;
}

double SceneView::depthAt(double distance) const {
    return std::clamp(projection_.apply({0, 0, -distance}).z, 0.0, 1.0);
}

SceneView::Pixel SceneView::stored(const Seen& seen, Shows shows) const {
    return {texelOf(seen.colour, seen.alpha),
            static_cast<float>(conventions_.isDepthReversed ? seen.depth : 1 - seen.depth), shows};
}

/// Lays what is in front of the world over it, the farthest first.
void SceneView::addLayers(std::size_t x, std::size_t y, Seen& seen) const {
    const double across = acrossOf(x);
    const double up = centreOf(y, size_.height);
    std::vector<LayerPixel> things;
    const std::optional<LayerPixel> creature = creaturePixelAt(across, up);
    if (creature)
        things.push_back(*creature);
    for (const WorldLayer layer :
         {WorldLayer::Translucent, WorldLayer::Items, WorldLayer::Particles, WorldLayer::Weather, WorldLayer::Clouds})
        if (const auto thing = conventions_.keepsLayersApart ? std::nullopt : layerPixelAt(layer, across, up))
            things.push_back(*thing);
    std::ranges::sort(things, std::greater<>(), &LayerPixel::distance);
    const double depthOfWorld = seen.depth;
    for (const LayerPixel& thing : things)
        if (const double depth = depthAt(thing.distance); depth > seen.depth)
            seen = {thing.colour + seen.colour * (1 - thing.alpha), thing.alpha + seen.alpha * (1 - thing.alpha),
                    depth};
    if (layersLeaveDepth_)
        seen.depth = std::max(depthOfWorld, creature ? depthAt(creature->distance) : 0);
}

SceneView::Pixel SceneView::ofLayer(WorldLayer layer, std::size_t x, std::size_t y) const {
    const std::optional<LayerPixel> thing =
        hasLayers_ ? layerPixelAt(layer, acrossOf(x), centreOf(y, size_.height)) : std::nullopt;
    return stored(thing ? Seen{thing->colour, thing->alpha, depthAt(thing->distance)} : Seen{}, Shows::SomethingStill);
}

ShadowView::ShadowView(const SceneValues& conditions)
    : eye_(conditions.eye), fromMap_(conditions.matrix("ShadowViewProjectionMatrix").inverse()),
      through_(fromMap_.apply({0, 0, 0}) - fromMap_.apply({0, 0, 1})), span_(length(through_)) {}

float ShadowView::at(std::size_t x, std::size_t y) const {
    constexpr std::size_t side = sceneShadowMapSize;
    const auto hit =
        !std::isfinite(span_)
            ? std::nullopt
            : World::get().trace(eye_ + fromMap_.apply({centreOf(x, side) * 2 - 1, centreOf(y, side) * 2 - 1, 1}),
                                 through_ * (1 / span_));
    return hit ? static_cast<float>(std::max(1 - hit->distance / span_, 0.0)) : 0;
}

template <class Look>
static View paintView(Size size, std::size_t coarseness, Look look) {
    View view{Image::blank(size.width, size.height), std::vector<float>(size.area()),
              std::vector<SceneView::Shows>(size.area())};
    paint(size, coarseness, look,
          [&](std::size_t x, std::size_t y, SceneView::Pixel pixel) { putPixel(view, x, y, pixel); });
    return view;
}

View drawView(const SceneValues& conditions, std::size_t coarseness) {
    const SceneView scene(conditions);
    return paintView(conditions.screen, coarseness, [&](std::size_t x, std::size_t y) { return scene.at(x, y); });
}

View drawLayer(const SceneValues& conditions, WorldLayer layer) {
    const SceneView scene(conditions);
    return paintView(conditions.screen, 1, [&](std::size_t x, std::size_t y) { return scene.ofLayer(layer, x, y); });
}

void redrawView(const SceneValues& conditions, View& view) {
    const Size size = conditions.screen;
    const SceneView scene(conditions);
    inParallel(size.height, [&](std::size_t y) {
        for (std::size_t x = 0; x < size.width; ++x)
            if (const SceneView::Shows showed = view.shows[y * size.width + x]; scene.mayHaveChanged(x, y, showed))
                putPixel(view, x, y, scene.again(x, y, showed));
    });
}

std::vector<float> drawShadowMap(const SceneValues& conditions, std::size_t coarseness) {
    constexpr std::size_t side = sceneShadowMapSize;
    const ShadowView shadow(conditions);
    std::vector<float> map(side * side);
    paint(
        {side, side}, coarseness, [&](std::size_t x, std::size_t y) { return shadow.at(x, y); },
        [&](std::size_t x, std::size_t y, float depth) { map[y * side + x] = depth; });
    return map;
}

Image drawLightVolume(const SceneValues& conditions) {
    constexpr double voxel = 1.5;
    constexpr std::size_t tile = 32;
    const Shading shading(conditions);
    const Vec3 camera = conditions.vector("CameraPos");
    const Vec3 corner = Vec3{std::floor(camera.x) - 23.5, std::floor(camera.y) - 12, std::floor(camera.z) - 23.5} -
                        conditions.vector("world.origin");
    const auto middle = [](std::size_t index) { return static_cast<double>(index) + 0.5; };
    const auto encode = [](double energy) { return energy == 0 ? 0 : 1 - std::exp(-0.72 * energy); };
    Image atlas = Image::blank(lightAtlasSize, lightAtlasSize);
    for (std::size_t y = 0; y < lightAtlasSize; ++y) {
        for (std::size_t x = 0; x < lightAtlasSize; ++x) {
            const Vec3 light = shading.blockLight(
                corner + Vec3{middle(x % tile), middle(y / tile * 4 + x / tile), middle(y % tile)} * voxel);
            const std::uint32_t texel =
                texelOf({encode(light.x), encode(light.y), encode(light.z)}, 0.55 * length(light));
            std::memcpy(atlas.at(x, y), &texel, sizeof texel);
        }
    }
    return atlas;
}

} // namespace vpfx
