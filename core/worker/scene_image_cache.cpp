#include "core/worker/scene_image_cache.hpp"

#include "core/render/pictures.hpp"
#include "core/system/wire.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx {

namespace {

template <class Brightness>
Image greyPicture(const std::vector<float>& values, Size size, Brightness brightness) {
    Image picture = Image::blank(size.width, size.height);
    for (std::size_t at = 0; at < values.size(); ++at) {
        std::uint8_t* pixel = picture.at(at % size.width, size.height - 1 - at / size.width);
        std::memset(
            pixel, values[at] > 0 ? static_cast<int>(40 + 215 * std::clamp(brightness(values[at]), 0.0F, 1.0F)) : 0, 3);
        pixel[3] = 255;
    }
    return picture;
}

} // namespace

void SceneImageCache::setScreenshot(Image picture) {
    screenshot_ = std::move(picture);
    fitted_ = {};
    viewKey_.clear();
}

const Image* SceneImageCache::screenshotFor(const Shot& shot) {
    if (shot.onScreenshot && Size{fitted_.width, fitted_.height} != shot.size)
        fitted_ = resized(screenshot_, shot.size);
    return shot.onScreenshot ? &fitted_ : nullptr;
}

const SceneImages& SceneImageCache::update(const RenderPlan& plan, const Shot& shot, const SceneValues& conditions) {
    const SceneValues world = shot.worldOf(conditions);
    const auto changes = [&](std::string& key, const std::string& now) {
        const bool changed = std::exchange(key, now) != now;
        sceneImages_.version += changed ? 1 : 0;
        return changed;
    };
    const Image* screenshot = screenshotFor(shot);
    const bool needsWorld = !screenshot || plan.uses(ImageKind::SceneDepth);
    SceneValues timeless = world;
    std::erase_if(timeless.fields, [](const auto& field) {
        const std::string& name = field.first;
        return name == "Time" || name == "DeltaTime" || name.starts_with("motion.") || name.starts_with("Previous");
    });
    if (changes(viewKey_, needsWorld
                              ? encode(timeless.fields, world.eye, shot.coarseness, shot.onScreenshot, plan.conventions)
                              : encode(shot.size))) {
        sceneImages_.view = needsWorld ? drawView(world, shot.coarseness) : View{};
        if (screenshot)
            sceneImages_.view.colour = *screenshot;
        viewTime_ = encode(world.number("Time"));
    } else if (!screenshot && changes(viewTime_, encode(world.number("Time")))) {
        if (shot.coarseness == 1)
            redrawView(world, sceneImages_.view);
        else
            sceneImages_.view = drawView(world, shot.coarseness);
    }
    if (plan.uses(ImageKind::ShadowDepth) &&
        changes(shadowKey_, encode(world.eye, world.matrix("ShadowViewProjectionMatrix"), shot.coarseness)))
        sceneImages_.shadow = drawShadowMap(world, shot.coarseness > 1 ? 2 * shot.coarseness : 1);
    sceneImages_.depthOfSky = plan.conventions.depthOfSky();
    std::vector<WorldLayer> layers;
    for (const PlannedImage& image : plan.images)
        if ((image.kind == ImageKind::Layer || image.kind == ImageKind::LayerDepth) && !has(layers, image.layer))
            layers.push_back(image.layer);
    if (!layers.empty() && changes(layersKey_, encode(layers, shot.size, plan.conventions, world.number("world.layers"),
                                                      world.matrix("ProjectionMatrix"))))
        for (const WorldLayer layer : layers)
            sceneImages_.layers[layer] = drawLayer(world, layer);
    if (plan.uses(ImageKind::LightVolume) && changes(lightKey_, encode(timeless.fields)))
        sceneImages_.lightVolume = drawLightVolume(world);
    return sceneImages_;
}

Image depthPicture(const std::vector<float>& depth, const SceneValues& conditions) {
    const auto nearest = static_cast<float>(conditions.number("ZNear"));
    std::vector<float> reversed = depth;
    if (!conditions.conventions.isDepthReversed)
        std::ranges::transform(depth, reversed.begin(), [](float value) { return 1 - value; });
    return greyPicture(reversed, conditions.screen,
                       [&](float value) { return 1 - std::log2(1 + nearest / value) / 8; });
}

Image shadowPicture(const std::vector<float>& map) {
    float low = 1;
    float high = 0;
    for (const float value : map) {
        low = value > 0 ? std::min(low, value) : low;
        high = std::max(high, value);
    }
    return greyPicture(map, {sceneShadowMapSize, sceneShadowMapSize},
                       [&](float value) { return (value - low) / std::max(high - low, 1e-6F); });
}

} // namespace vpfx
