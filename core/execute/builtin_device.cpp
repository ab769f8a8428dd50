#include "core/execute/builtin_device.hpp"

#include "core/execute/lazy_scene.hpp"
#include "core/execute/pass_runner.hpp"
#include "core/execute/stripes.hpp"
#include "core/render/protocol.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"

#include <chrono>
#include <cstring>

namespace vpfx::execute {

namespace {

/// Null for an image that is drawn into, or that must be made first.
const void* readyTexelsOf(const PlannedImage& image, const SceneImages& sceneImages) {
    switch (image.kind) {
    case ImageKind::SceneDepth: return sceneImages.view.depth.data();
    case ImageKind::ShadowDepth: return sceneImages.shadow.data();
    case ImageKind::LightVolume: return sceneImages.lightVolume.pixels.data();
    case ImageKind::Texture: return image.texture->pixels.data();
    default: return nullptr;
    }
}

std::vector<Surface> surfacesFor(const RenderPlan& plan, const SceneImages& sceneImages, const KeptImages& kept,
                                 Size screen) {
    std::vector<Surface> surfaces;
    for (const PlannedImage& image : plan.images) {
        if (const KeptPixels* earlier = kept.atStart(surfaces.size())) {
            surfaces.push_back(asPlanned(surfaceOf(*earlier), image));
            continue;
        }
        const void* given = readyTexelsOf(image, sceneImages);
        const Size size = image.sizeOn(screen);
        Surface& surface =
            surfaces.emplace_back(asPlanned(given ? Surface::over(size, given) : Surface::whole(size, 0), image));
        if (!given)
            fillFirstTexels(image, sceneImages, size, surface.texels.data());
    }
    return surfaces;
}

Image pictureOf(const Surface& surface) {
    Image picture = Image::blank(surface.size.width, surface.size.height);
    copyFlipped(surface.data(), picture.pixels.data(), surface.size);
    return picture;
}

/// Shades a row of tiles.
void drawBand(PassRunner& runner, std::uint32_t bottom, Surface& target, PassOutcome& outcome,
              UnwrittenPixels::Flags& unwritten) {
    for (std::uint32_t left = 0; left < target.size.width; left += Surface::tileSide) {
        const Tile tile = Tile::at(left, bottom);
        const Shaded& shaded = runner.shade(tile);
        if ((runner.fragment.endless & shaded.covered) != 0 || runner.vertex.endless != 0)
            throw DeviceRefusal("a loop does not end");
        if (runner.fragment.spent || runner.vertex.spent)
            throw DeviceRefusal("one pixel takes more than `pixel-steps` instructions");
        if (!target.tags.empty() && runner.fragment.anyDecided)
            runner.blameBranches();
        storeTile(tile, shaded, target);
        outcome.missed += static_cast<std::size_t>(std::popcount(shaded.inside & ~shaded.covered));
        eachLane(shaded.inside & ~shaded.written, [&](std::size_t lane) {
            unwritten[std::size_t{tile.y[lane]} * target.size.width + tile.x[lane]] = 1;
        });
        eachLane(shaded.notFinite, [&](std::size_t lane) {
            ++outcome.notFinite;
            outcome.notFiniteX = tile.x[lane];
            outcome.notFiniteY = target.size.height - 1 - tile.y[lane];
        });
    }
}

} // namespace

std::string BuiltinDevice::name() const {
    return std::string(builtinDevice);
}

const Compiled& BuiltinDevice::compile(const std::shared_ptr<const RenderPlan>& plan) {
    if (!compiled_ || compiled_->plan != plan)
        compiled_ = std::make_unique<Compiled>(plan, std::move(compiled_));
    return *compiled_;
}

void BuiltinDevice::prepare(const std::shared_ptr<const RenderPlan>& plan, const DrawRequest& /*drawRequest*/,
                            const Progress& /*progress*/) {
    for (const Unsupported& obstacle : compile(plan).obstacles())
        if (obstacle.kind != Unsupported::NoSites)
            throw CannotRun{obstacle};
}

Frame BuiltinDevice::draw(const SceneImages& sceneImages, const Uniforms& uniforms, KeptImages& kept,
                          const DrawRequest& drawRequest, const Progress& progress) {
    const RenderPlan& plan = *compiled_->plan;
    std::vector<Surface> surfaces = surfacesFor(plan, sceneImages, kept, uniforms.screen);

    Frame frame;
    frame.passes.resize(plan.passes.size());
    UnwrittenPixels unwrittenPixels(plan);
    const Stripes stripes(*compiled_, drawRequest.marked);
    for (std::size_t pass = 0; pass < plan.passes.size(); ++pass) {
        if (drawRequest.isWarmUp && !plan.passes[pass].feedsLaterFrames)
            continue;
        progress(pass);
        const auto start = std::chrono::steady_clock::now();
        Surface& target = surfaces[plan.passes[pass].output];
        Surface asItWas = plan.passes[pass].reads(plan.passes[pass].output) ? target : Surface();
        const auto imageAt = [&](std::size_t image) -> Surface& {
            return image == plan.passes[pass].output ? asItWas : surfaces[image];
        };
        if (drawRequest.marks)
            target.keepTags();
        UnwrittenPixels::Flags unwritten(target.size.area());
        std::vector<PassOutcome> bands((target.size.height + Surface::tileSide - 1) / Surface::tileSide);
        onAllProcessors(bands.size(), [&](const auto& take) {
            PassRunner runner(*compiled_, pass, uniforms, imageAt);
            runner.fragment.findsLostDigits =
                !drawRequest.marked.empty() && hasLargeNumbers(sceneValuesOf(drawRequest.shot, plan));
            for (std::size_t band = take(); band < bands.size(); band = take())
                drawBand(runner, static_cast<std::uint32_t>(band) * Surface::tileSide, target, bands[band], unwritten);
        });
        PassOutcome& outcome = frame.passes[pass];
        for (const PassOutcome& band : bands) {
            outcome.missed += band.missed;
            outcome.notFinite += band.notFinite;
            if (band.notFinite > 0)
                std::tie(outcome.notFiniteX, outcome.notFiniteY) = std::tie(band.notFiniteX, band.notFiniteY);
        }
        outcome.size = target.size;
        outcome.gpuSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        unwrittenPixels.note(plan.passes[pass], pass, unwritten, frame.passes);
        if (!drawRequest.looksAt(pass))
            continue;
        Image picture = pictureOf(target);
        if (drawRequest.pick) {
            outcome.picked = pickFrom(picture, *drawRequest.pick);
            stripes.explain(pass, target, outcome.picked);
        }
        if (drawRequest.keeps(pass)) {
            frame.marked = stripes.paint(target, picture);
            outcome.image = asAskedFor(std::move(picture), drawRequest);
        }
    }
    if (drawRequest.after) {
        frame.after = pictureOf(surfaces.front());
        frame.marked = stripes.paint(surfaces.front(), frame.after);
    }
    for (std::size_t image = 0; image < surfaces.size(); ++image)
        if (Surface& surface = surfaces[image]; kept.atStart(image))
            kept.keep(image, {surface.size, std::move(surface.texels), std::move(surface.tags)});
    return frame;
}

} // namespace vpfx::execute
