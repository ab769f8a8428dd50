#pragma once

#include "core/render/frame.hpp"
#include "core/render/kept_images.hpp"
#include "core/render/requests.hpp"
#include "core/scene/scene.hpp"

#include <functional>
#include <map>

namespace vpfx {

/// What the game hands the first pass.
struct SceneImages {
    View view;
    std::vector<float> shadow;
    Image lightVolume;
    std::map<WorldLayer, View> layers{};
    float depthOfSky = 0;
    std::size_t version = 0; ///< Rises when any of them changes.
};

/// The device would not do something that the pack needs.
struct DeviceRefusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Draws plans, and keeps from one to the next whatever has not changed.
class RenderDevice {
public:
    /// Is told each pass that is about to be built or drawn, and npos for what belongs to none.
    using Progress = std::function<void(std::size_t)>;

    RenderDevice() = default;
    RenderDevice(const RenderDevice&) = delete;
    RenderDevice& operator=(const RenderDevice&) = delete;
    virtual ~RenderDevice() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// The images that it cannot give on a screen of this size.
    [[nodiscard]] virtual std::vector<ImageKind> lacks(const RenderPlan& plan, Size screen) const = 0;
    /// Does what it can before there is a scene.
    virtual void prepare(const std::shared_ptr<const RenderPlan>& plan, const DrawRequest& drawRequest,
                         const Progress& progress) = 0;
    /// Of the plan that was prepared. It takes from `kept` what earlier frames left, and leaves there what this one
    /// does.
    virtual Frame draw(const SceneImages& sceneImages, const Uniforms& uniforms, KeptImages& kept,
                       const DrawRequest& drawRequest, const Progress& progress) = 0;
};

/// What an image that is no texture holds before the first pass: a word for each texel, with rows from the bottom.
void fillFirstTexels(const PlannedImage& image, const SceneImages& sceneImages, Size size, void* texels);

/// Pictures run from the top, and the game's targets from the bottom.
void copyFlipped(const void* from, void* to, Size size);

/// A picture, or its thumbnail if the drawing asks for those.
Image asAskedFor(Image picture, const DrawRequest& drawRequest);

/// A pass's own pixel at a spot.
Picked pickFrom(const Image& picture, ScreenSpot spot);

/// Follows which pixels of each custom target no pass has written by the time that it is read.
class UnwrittenPixels {
public:
    using Flags = std::vector<std::uint8_t>;

    explicit UnwrittenPixels(const RenderPlan& plan) : plan_(plan) {}

    /// Call it for each pass in turn.
    void note(const PlannedPass& planned, std::size_t pass, const Flags& unwritten, std::vector<PassOutcome>& outcomes);

private:
    struct State {
        std::size_t firstPass;
        Flags pixels;
    };
    const RenderPlan& plan_;
    std::map<std::size_t, State> targets_;
};

} // namespace vpfx
